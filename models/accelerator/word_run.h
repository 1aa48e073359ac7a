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

    /// A step lasts `step` cycles, and uses up so many bits of the words.
    static WordRun taking(std::span<std::uint64_t> words, Cycles step, unsigned bits_per_step) {
        WordRun run{words.size(), step};
        run.to_take_ = words.data();
        run.bits_per_step_ = std::clamp(bits_per_step, 1U, word_bits);
        return run;
    }
    static WordRun giving(std::span<const std::uint64_t> words, Cycles step) {
        WordRun run{words.size(), step};
        run.to_give_ = words.data();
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
        --left_;
        Cycles gap = 0;
        for (bits_in_hand_ += word_bits; bits_in_hand_ >= bits_per_step_; gap += step_) {
            bits_in_hand_ -= bits_per_step_;
        }
        return gap;
    }
    Cycles give() {
        ++to_give_;
        --left_;
        return step_;
    }

private:
    static constexpr unsigned word_bits = 64;

    WordRun(std::size_t words, Cycles step) : left_{words}, step_{step} {}

    std::size_t left_ = 0;
    Cycles step_ = 1;
    std::uint64_t* to_take_ = nullptr;
    const std::uint64_t* to_give_ = nullptr;
    unsigned bits_per_step_ = word_bits;
    unsigned bits_in_hand_ = 0;  ///< Too few for a step.
};

}  // namespace pqvp::models
