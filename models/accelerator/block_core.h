#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "models/accelerator/command.h"
#include "models/accelerator/stream.h"
#include "models/common/register_access.h"

namespace pqvp::models {

/// What an accelerator's input pins show during one cycle. Responses are always accepted.
struct PortInputs {
    std::optional<Beat> offered;
    bool accepting = false;
    std::optional<RegisterAccess> access;  ///< Held until it is taken.
};

/// The end of a command or of a wipe, as the block's registers tell it.
struct Completion {
    ErrorCode error;
    Cycles busy = 0;
};

/// What its output pins show during that cycle, and what the edge at its end brings.
struct PortOutputs {
    // The small members stand together: past 80 bytes, GCC clears it by a slow instruction.
    bool input_ready = false;
    bool access_taken = false;
    bool irq = false;  ///< From the next cycle on.
    std::optional<RegisterReply> reply;
    std::optional<Beat> output;
    std::optional<Completion> completion;
    std::string_view fault;  ///< Not empty if the block broke a protocol or hangs.
};

/// The beats that a block has moved ahead of the clock.
struct Burst {
    static constexpr unsigned max_beats = 64;

    struct TimedBeat {
        Beat beat;
        Cycle cycle = 0;
    };

    class Beats {
    public:
        void add(const Beat& beat, Cycle cycle) {
            beats_[count_++] = {{beat.data, beat.keep, beat.last}, cycle};
        }
        void clear() { count_ = 0; }
        [[nodiscard]] std::span<const TimedBeat> all() const { return {beats_.data(), count_}; }

    private:
        std::size_t count_ = 0;
        std::array<TimedBeat, max_beats> beats_;
    };

    Beats taken;
    Beats given;
    unsigned steps = 0;  ///< Each has moved a beat one way, or both.
    Cycles stalled = 0;  ///< After the edge at which the burst was made.

    [[nodiscard]] bool full() const { return steps == max_beats; }

    void clear() {
        taken.clear();
        given.clear();
        steps = 0;
        stalled = 0;
    }
};

/// What one of a block's streams has done in a LentRun.
struct RunSummary {
    bool is_input = false;
    std::uint64_t beats = 0;
    Cycles stalled = 0;
    Cycles waiting = 0;  ///< The part of that for a beat that has not moved yet.
};

/// An accelerator seen from its pins: the model, or RTL behind the bridge.
class BlockCore {
public:
    virtual ~BlockCore() = default;

    /// Clocks the block at the end of cycle `now`. It must be called at next_edge(), and whenever
    /// there is an access or a stalled stream can move; the cycles in between may be left out.
    virtual PortOutputs edge(Cycle now, const PortInputs& inputs) = 0;

    /// Runs the edges from `from` on in which the inputs stay as they are and no output shows
    /// anything. Gives the cycle in which edge() must be called next, which is at most `until`.
    virtual Cycle coast(Cycle from, Cycle /*until*/, const PortInputs& /*inputs*/) { return from; }

    [[nodiscard]] virtual bool has_streams() const { return true; }

    /// A shorter way than edge(), for a block with no streams in a cycle with no new access. It
    /// gives the next edge, or `now` if edge() must be called after all.
    virtual Cycle tick(Cycle now) { return now; }

    /// After the edge of `now`, does the steps to come for which the buffers suffice, until `burst`
    /// is full. A core that cannot, such as RTL, gets those beats at its pins.
    virtual void run_ahead(Cycle /*now*/, StreamBuffers /*buffers*/, Burst& /*burst*/) {}

    /// `never` while the block is idle, or waits for a stream.
    [[nodiscard]] virtual Cycle next_edge() const = 0;

    /// The register at offset `word` in cycle `now`, with no side effect.
    virtual std::uint32_t peek(std::uint32_t word, Cycle now) = 0;

    /// False if a read would have to clock it, so that a debug access fails.
    [[nodiscard]] virtual bool can_peek() const { return true; }

    /// Pulls the reset pin, and lets the wipe that follows finish. It takes no simulated time.
    virtual void reset() = 0;
};

/// Watches a block's pins without its help, so that it serves model and RTL alike.
class PortObserver {
public:
    virtual ~PortObserver() = default;
    virtual void on_edge(Cycle now, const PortInputs& inputs, const PortOutputs& outputs) = 0;

    /// Under loose timing, beats that no edge shows. A tool that needs each beat at its edge must
    /// observe the DMA engine's words too, which then makes no bursts.
    virtual void on_burst(Cycle /*now*/, const Burst& /*burst*/) {}

    /// If no observer needs each beat, on_run() may stand for the edges since the last one.
    [[nodiscard]] virtual bool needs_each_beat() const { return true; }
    virtual void on_run(const RunSummary& /*run*/) {}
};

}  // namespace pqvp::models
