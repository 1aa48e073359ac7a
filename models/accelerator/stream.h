#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "base/arithmetic.h"
#include "base/bytes.h"
#include "models/accelerator/word_run.h"
#include "models/common/agenda.h"

namespace pqvp::models {

/// One transfer on a 64-bit AXI4-Stream. The first byte is the lowest.
struct Beat {
    static constexpr unsigned max_size = 8;

    std::uint64_t data = 0;    ///< Zero outside `keep`.
    std::uint8_t keep = 0xff;  ///< The bytes that count, from the lowest up.
    bool last = false;

    /// The `size` lowest bytes of `data`.
    static constexpr Beat of(std::uint64_t data, unsigned size, bool last) {
        return {data & low_bits(8 * size), keep_of(size), last};
    }

    static constexpr std::uint8_t keep_of(unsigned size) {
        return static_cast<std::uint8_t>((1U << size) - 1);
    }

    [[nodiscard]] constexpr unsigned size() const { return std::bit_width(keep); }

    bool operator==(const Beat&) const = default;
};

class StreamBuffer;

/// Under loose timing, the buffers that a block's streams are joined to. Null for a stream that is
/// idle, or moves beat by beat.
struct StreamBuffers {
    StreamBuffer* input = nullptr;
    StreamBuffer* output = nullptr;
};

/// What the DMA engine asks of a block while it moves bursts, at the edge of `now`.
class BurstPort {
public:
    /// Lets the block take and give all that its buffers allow. False if that is nothing.
    virtual bool run_ahead(Cycle now) = 0;

    /// The buffers have come to rest.
    virtual void end_burst(Cycle now) = 0;

protected:
    ~BurstPort() = default;
};

/// A model's run while the engine moves its beats, which spares the block an edge for each. The
/// block takes it back at its next edge, and that comes before the last beat.
struct LentRun {
    WordRun run;
    Cycle take_due = never;  ///< The edge of the next beat, unless it stalls.
    Cycle give_due = never;
    Cycles stalled = 0;

    [[nodiscard]] Cycle due() const { return std::min(take_due, give_due); }

    // Each moves the beat that is due, at the edge of `now`.
    void take(std::uint64_t word, Cycle now) {
        stalled += now - take_due;
        take_due = now + run.take(word);
    }
    std::uint64_t give(Cycle now) {
        const std::uint64_t word = run.next_to_give();
        stalled += now - give_due;
        give_due = now + run.give();
        return word;
    }
};

/// The two streams between one accelerator and the DMA engine.
///
/// At an edge the block goes first: it sees what the engine showed during the cycle, and notes
/// which beats moved. The engine follows at the same edge, and shows its side for the next cycle.
struct StreamLink {
    // Written by the engine, which calls wake_block() when either rises.
    std::optional<Beat> offered;  ///< TVALID and the payload, towards the block.
    bool accepting = false;       ///< TREADY, for the block's output.

    // Written by the block when a beat moves, and cleared by the engine at the same edge.
    bool taken = false;
    std::optional<Beat> given;

    BurstPort* bursts = nullptr;  ///< Set by a block that can work on buffers.
    StreamBuffers buffers;        ///< Set by the engine, in the place of the signals above.

    bool borrows_runs = false;  ///< Set by an engine that calls the two functions below.
    LentRun lent;

    /// While the engine puts off the edges of these streams, the block calls catch_up before it
    /// looks at its run. It sets the engine's alarm if it takes that back.
    bool engine_lags = false;
    std::function<void(Cycle now)> catch_up;

    Alarm* block_alarm = nullptr;
    Alarm* engine_alarm = nullptr;

    /// Set by the block while it is stalled. At other times it needs no waking.
    bool block_waits = false;

    void wake_block(Cycle from) const {
        if (block_waits) {
            block_alarm->set_no_later_than(from);
        }
    }

    // Whether a beat moves at the edge of `now`, by the block's own edge or by its lent run.
    bool block_takes(Cycle now) {
        if (now >= lent.take_due && offered) {
            lent.take(offered->data, now);
            return true;
        }
        return taken && std::exchange(taken, false);
    }
    bool block_gives(Cycle now) {
        if (now >= lent.give_due && accepting) {
            given.emplace(lent.give(now));
        }
        return given.has_value();
    }

    // The edge at which the lent run can move its next beat, or `never`.
    [[nodiscard]] Cycle next_lent_take() const { return offered ? lent.take_due : never; }
    [[nodiscard]] Cycle next_lent_gift() const { return accepting ? lent.give_due : never; }
};

}  // namespace pqvp::models
