#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "models/common/cycle.h"

namespace pqvp::models {

/// Whole beats that a model takes or gives one after the other, with nothing to compute between.
class WordRun {
public:
    WordRun() = default;

    /// A step lasts `step` cycles, and uses up or makes so many bits of the words. A word is taken
    /// with its first bit, and given with its last.
    static WordRun taking(std::span<std::uint64_t> words, Cycles step, unsigned bits_per_step) {
        WordRun run{words.size(), step, bits_per_step};
        run.to_take_ = words.data();
        return run;
    }
    static WordRun giving(std::span<const std::uint64_t> words, Cycles step,
                          unsigned bits_per_step) {
        WordRun run{words.size(), step, bits_per_step};
        run.to_give_ = words.data();
        run.bits_in_hand_ = (word_bits - 1) % run.bits_per_step_;
        return run;
    }

    [[nodiscard]] std::size_t left() const { return left_; }
    [[nodiscard]] bool takes() const { return to_take_ != nullptr; }
    [[nodiscard]] std::uint64_t next_to_give() const { return *to_give_; }

    /// The cycles from the next beat to the last, with no stall.
    [[nodiscard]] Cycles length() const {
        return (bits_in_hand_ + word_bits * (left_ - 1)) / bits_per_step_ * step_;
    }

    // Each moves a beat, and gives the cycles until the next one can move.
    Cycles take(std::uint64_t word) {
        *to_take_++ = word;
        return pass_word();
    }
    Cycles give() {
        ++to_give_;
        return pass_word();
    }

private:
    static constexpr unsigned word_bits = 64;

    WordRun(std::size_t words, Cycles step, unsigned bits_per_step)
        : left_{words},
          step_{step},
          bits_per_step_{std::clamp(bits_per_step, 1U, word_bits)},
          least_gap_{word_bits / bits_per_step_ * step},
          spare_bits_{word_bits % bits_per_step_} {}

    Cycles pass_word() {
        --left_;
        bits_in_hand_ += spare_bits_;
        const bool make_a_step = bits_in_hand_ >= bits_per_step_;
        bits_in_hand_ -= make_a_step ? bits_per_step_ : 0;
        return least_gap_ + (make_a_step ? step_ : 0);
    }

    std::size_t left_ = 0;
    Cycles step_ = 1;
    std::uint64_t* to_take_ = nullptr;
    const std::uint64_t* to_give_ = nullptr;
    unsigned bits_per_step_ = word_bits;
    Cycles least_gap_ = 1;
    unsigned spare_bits_ = 0;    ///< What a word has beyond the steps of that gap.
    unsigned bits_in_hand_ = 0;  ///< Too few for a step.
};

}  // namespace pqvp::models
