#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "models/accelerator/byte_fifo.h"
#include "models/accelerator/stream.h"

namespace pqvp::models {

/// The bytes of a transfer on their way from its source to its destination.
///
/// Under loose timing both ends work on it directly, ahead of the clock and as far as they can.
/// Each word then carries the cycle from which it is there, and each free place the cycle from
/// which it is free, so that the slower end still sets the pace.
class StreamBuffer {
public:
    static constexpr unsigned word_size = ByteFifo::word_size;

    ByteFifo fifo;
    std::uint32_t remaining = 0;  ///< Bytes still to be taken from the source.
    std::uint32_t delivered = 0;  ///< Bytes that have left since the transfer began.

    /// `depth` is a power of two. With `joins`, bytes that do not fill a word stay at the end.
    void begin_bursts(unsigned depth, bool joins, Cycle from) {
        depth_ = depth;
        joins_ = joins;
        std::fill_n(since_.begin(), depth, from);
    }

    /// The first edge at which a word can enter, or `never` until one has left.
    [[nodiscard]] Cycle room_at() const {
        const bool fits = remaining != 0 && fifo.fill() + word_size <= depth_ * word_size;
        return fits ? since_[place(fifo.tail())] : never;
    }

    /// The first edge at which a word can leave, or `never` until more has entered.
    [[nodiscard]] Cycle ready_at() const {
        const bool ready = fifo.fill() >= word_size || (ends_here() && !fifo.empty());
        return ready ? since_[place(fifo.head())] : never;
    }

    /// The edge after the last word has moved, or `never` while there are more.
    [[nodiscard]] Cycle finished_at() const {
        return remaining == 0 && ready_at() == never
                   ? std::ranges::max(std::span{since_}.first(depth_))
                   : never;
    }

    [[nodiscard]] Beat front() const {
        return {fifo.front(), Beat::keep_of(fifo.front_size()),
                ends_here() && fifo.fill() <= word_size};
    }

    /// Drops what the transfer does not need of the bytes.
    void push(std::uint64_t data, unsigned size, Cycle edge) {
        if (size > remaining) {
            size = remaining;
            data &= low_bits(8 * size);
        }
        since_[place(fifo.tail())] = edge + 1;
        fifo.push(data, size);
        remaining -= size;
        if (fifo.fill() % word_size != 0) {
            Cycle& begun = since_[place(fifo.tail())];
            begun = std::max(begun, edge + 1);
        }
    }

    void pop(Cycle edge) {
        since_[place(fifo.head())] = edge + 1;
        delivered += fifo.front_size();
        fifo.pop();
    }

private:
    [[nodiscard]] unsigned place(unsigned word) const { return word & (depth_ - 1); }
    [[nodiscard]] bool ends_here() const { return remaining == 0 && !joins_; }

    unsigned depth_ = 1;
    bool joins_ = false;
    std::array<Cycle, ByteFifo::max_depth> since_{};
};

}  // namespace pqvp::models
