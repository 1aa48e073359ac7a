#pragma once

#include <cstdint>

#include "models/accelerator/stream_buffer.h"
#include "models/dma/transfer.h"

namespace pqvp::models {

/// The state of one DMA channel, and what it asks for in the current cycle.
struct DmaChannel : StreamBuffer {
    /// Each state before `move` lasts one cycle, unless the channel has to wait for its turn.
    enum class State {
        idle,
        fetch_addresses,  ///< Reads the first word of a descriptor.
        fetch_length,     ///< Reads the second.
        load,             ///< Waits for the second to arrive.
        open,             ///< Checks the transfer, and claims its streams.
        move,
        burst,  ///< In the place of `move`, under loose timing.
    };

    /// The answer to a memory read of the cycle before.
    struct Arrival {
        std::uint64_t data = 0;
        unsigned size = 0;
    };

    DmaChannel(unsigned index, unsigned fifo_bytes)
        : capacity{fifo_bytes}, transfer{.channel = index} {}

    // The registers.
    std::uint32_t source = 0;
    std::uint32_t destination = 0;
    std::uint32_t length = 0;
    std::uint32_t chain = 0;
    DmaError error = DmaError::none;

    unsigned capacity = 0;  ///< Of the FIFO, in bytes.
    State state = State::idle;
    DmaTransfer transfer;
    StreamLink* from_block = nullptr;  ///< Null where the transfer's end is memory.
    StreamLink* to_block = nullptr;
    std::uint32_t read_address = 0;
    Arrival arrival;
    bool held = false;          ///< Its latest access to memory has not ended.
    Cycle next_access = 0;      ///< In a burst, the first edge at which it can use memory again.
    Cycle first_write = never;  ///< In a burst, the edge of its first write to memory.

    [[nodiscard]] std::uint32_t write_address() const {
        return transfer.destination.address + (to_block != nullptr ? 0 : delivered);
    }

    /// Memory from this address on is not written before cycle `now`. A burst has written it early,
    /// so it counts a word for each cycle since its first.
    [[nodiscard]] std::uint32_t unwritten_at(Cycle now) const {
        const std::uint64_t at_most = word_size * (now - std::min(now, first_write));
        return state == State::burst && at_most < delivered
                   ? transfer.destination.address + static_cast<std::uint32_t>(at_most)
                   : write_address();
    }

    [[nodiscard]] unsigned read_size() const {
        return std::min(remaining, word_size - read_address % word_size);
    }

    [[nodiscard]] bool is_open() const { return state >= State::move; }
    [[nodiscard]] bool moving() const { return state == State::move; }
    [[nodiscard]] bool source_exhausted() const { return remaining == 0 && arrival.size == 0; }

    /// Whether there is more to take, and room for a whole word of it.
    [[nodiscard]] bool has_room() const {
        return remaining != 0 && fifo.fill() + arrival.size + ByteFifo::word_size <= capacity;
    }

    /// Whether the first word is full, or will get no fuller.
    [[nodiscard]] bool has_word() const {
        return fifo.fill() >= ByteFifo::word_size ||
               (source_exhausted() && !transfer.join && !fifo.empty());
    }

    /// That word, for a block.
    [[nodiscard]] Beat front_beat() const {
        return {fifo.front(), Beat::keep_of(fifo.front_size()),
                source_exhausted() && !transfer.join && fifo.fill() <= ByteFifo::word_size};
    }

    [[nodiscard]] bool finished() const {
        return source_exhausted() && moving() && !has_word() && !held;
    }
    [[nodiscard]] bool wants_port() const {
        return moving() &&
               ((from_block == nullptr && has_room()) || (to_block == nullptr && has_word()));
    }

    /// For how many cycles nothing outside can depend on it, unless one of its blocks has an edge.
    [[nodiscard]] Cycles time_to_itself() const {
        const bool joins_runs = from_block != nullptr && to_block != nullptr &&
                                !from_block->block_waits && !to_block->block_waits;
        return joins_runs ? remaining / word_size : 0;
    }

    /// The edge at which a lent run can move its next beat, or `never`.
    [[nodiscard]] Cycle next_lent_beat() const {
        return std::min(to_block != nullptr ? to_block->next_lent_take() : never,
                        from_block != nullptr ? from_block->next_lent_gift() : never);
    }
};

}  // namespace pqvp::models
