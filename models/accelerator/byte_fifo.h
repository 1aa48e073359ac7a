#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/arithmetic.h"

namespace pqvp::models {

/// Takes any number of bytes at a time, and gives words that are aligned like the destination.
class ByteFifo {
public:
    static constexpr unsigned word_size = 8;
    static constexpr unsigned max_depth = 32;

    /// Empties it. The next byte will lie in this lane of the first word.
    void restart(unsigned lane = 0) { skipped_ = fill_ = lane; }

    /// `data` is zero above its `size` bytes.
    void push(std::uint64_t data, unsigned size) {
        const unsigned last = tail();
        const unsigned used_bits = 8 * (fill_ % word_size);
        if (used_bits == 0) [[likely]] {
            word(last) = data;
        } else {
            word(last) = (word(last) & low_bits(used_bits)) | data << used_bits;
            word(last + 1) = data >> (64 - used_bits);
        }
        fill_ += size;
    }

    void pop() {
        ++head_;
        fill_ -= std::min(fill_, word_size);
        skipped_ = 0;
    }

    /// The bytes of the first word, from the lowest up, and their number.
    [[nodiscard]] std::uint64_t front() const {
        return words_[head_ % words_.size()] >> (8 * skipped_);
    }
    [[nodiscard]] unsigned front_size() const { return std::min(fill_, word_size) - skipped_; }

    /// The numbers, counted without end, of the first word and of the one that the next byte joins.
    [[nodiscard]] unsigned head() const { return head_; }
    [[nodiscard]] unsigned tail() const { return head_ + fill_ / word_size; }

    /// The space in use, in bytes, with the lanes before the first byte.
    [[nodiscard]] unsigned fill() const { return fill_; }
    [[nodiscard]] bool empty() const { return fill_ == skipped_; }

private:
    std::uint64_t& word(unsigned index) { return words_[index % words_.size()]; }

    std::array<std::uint64_t, 2 * std::size_t{max_depth}> words_{};
    unsigned head_ = 0;
    unsigned fill_ = 0;
    unsigned skipped_ = 0;
};

}  // namespace pqvp::models
