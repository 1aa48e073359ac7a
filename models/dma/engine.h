#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/parameters.h"
#include "models/accelerator/stream.h"
#include "models/accelerator/timing_mode.h"
#include "models/common/address_range.h"
#include "models/dma/channel.h"
#include "models/dma/memory.h"

namespace pqvp::models {

/// The `dma` table of a board, with its defaults.
Parameters dma_parameters();

/// The channels of the DMA engine, cycle by cycle, with no SystemC.
///
/// Channels share two things, one channel a cycle each: the memory port, in turn, and the logic
/// that opens a transfer, the lowest first.
class DmaEngine {
public:
    DmaEngine(const Parameters& parameters, DmaMemory& memory);

    /// An address in `window` then means the streams of this block.
    void attach(AddressRange window, StreamLink& link);
    void observe(DmaObserver& observer, DmaDetail detail);

    /// While all channels are idle. A transfer that has an end which cannot work ahead of the
    /// clock, or an observer of its words, still goes beat by beat.
    void set_timing(TimingMode timing);

    /// As the reset pin: all channels stop, and all registers are 0.
    void reset();

    /// The edge that ends cycle `now`. The blocks have had theirs.
    void edge(Cycle now, bool port_free);

    /// The edges of a pipe between lent runs are put off, so that the CPU can run on. This runs
    /// those before `end`, which must not be past an edge of the engine or of those blocks.
    void catch_up(Cycle end);

    [[nodiscard]] bool wants_port() const { return wanting_port_ != 0; }

    /// Whether the next edge may change something, even if no block moves a beat.
    [[nodiscard]] bool restless() const { return restless_ != 0 || memory_.pending; }

    /// If it is not: the edge at which a lent run moves on, or a transfer whose bursts have all
    /// moved ends, or `never`.
    [[nodiscard]] Cycle next_edge() const { return next_edge_; }

    /// Nothing if there is no register at this offset. Reading has no side effect.
    [[nodiscard]] std::optional<std::uint32_t> read(std::uint32_t offset) const;

    /// A write to a register that exists. It comes last at the edge of `now`.
    void write(std::uint32_t offset, std::uint32_t value, Cycle now);

    [[nodiscard]] bool irq() const { return pending_ != 0; }

    /// The transfers that have started and not ended.
    [[nodiscard]] std::vector<DmaTransfer> in_flight() const;

    [[nodiscard]] const DmaChannel& channel(unsigned index) const { return channels_[index]; }

private:
    using State = DmaChannel::State;

    struct Block {
        AddressRange window;
        StreamLink* link;
    };

    /// The channel whose turn it is to open at this edge, and what its check has found.
    struct Opening {
        const DmaChannel* channel;
        DmaError verdict;
    };

    [[nodiscard]] const Block* block_at(std::uint32_t address) const;
    [[nodiscard]] DmaEndpoint endpoint_at(std::uint32_t address) const;

    /// The transfer that the channel's registers describe.
    [[nodiscard]] DmaTransfer requested(const DmaChannel& channel) const;

    [[nodiscard]] bool is_descriptor(std::uint32_t address) const;
    [[nodiscard]] bool is_valid(DmaEndpoint endpoint, std::uint32_t length, bool writes) const;
    [[nodiscard]] bool wants_memory(const DmaChannel& channel) const;
    [[nodiscard]] DmaError check(const DmaChannel& channel) const;
    [[nodiscard]] StreamLink* link_at(DmaEndpoint endpoint) const;

    /// Any edge of a channel but those at which its beats move. Gives its next lent beat.
    Cycle prepare(DmaChannel& channel, bool granted, Cycle now);

    bool await_memory(Cycle now);
    void cancel(std::uint32_t channels, Cycle now);
    void fetch(DmaChannel& channel, bool granted, Cycle now);
    void open(DmaChannel& channel, DmaError verdict, Cycle now);
    void finish(DmaChannel& channel, Cycle now);
    void close(DmaChannel& channel, bool complete, Cycle now);
    void stop(DmaChannel& channel, DmaError error, Cycle now);
    void enter(DmaChannel& channel, State state);
    void note_needs(const DmaChannel& channel);
    void note_needs(std::uint32_t bit, bool wants_port, bool restless) {
        wanting_port_ = wants_port ? wanting_port_ | bit : wanting_port_ & ~bit;
        restless_ = restless ? restless_ | bit : restless_ & ~bit;
    }

    // Exact timing, in beats.cpp. The templates are told which ends of the transfer are blocks.

    /// The bit of the channel whose turn it is, or 0.
    std::uint32_t grant_port();

    /// An edge of a channel that moves. Gives its next lent beat.
    template <bool from_block, bool to_block>
    Cycle flow(DmaChannel& channel, std::uint32_t bit, std::uint32_t granted, Cycle now);
    template <bool from_block, bool to_block>
    void move(DmaChannel& channel, bool granted, bool taken, Cycle now);

    static void show_streams(const DmaChannel& channel, Cycle from);
    void take(DmaChannel& channel, unsigned size, Cycle now);
    void give(DmaChannel& channel, unsigned size, Cycle now);
    void begin_lag(DmaChannel& channel, Cycle now);
    void end_lag(Cycle end);

    // Loose timing, in bursts.cpp.
    [[nodiscard]] bool can_burst(const DmaChannel& channel);
    void begin_bursts(DmaChannel& channel, Cycle now);
    void move_bursts(Cycle now);
    bool read_burst(DmaChannel& channel, Cycle now);
    bool write_burst(DmaChannel& channel, Cycle now);
    void leave_buffer(DmaChannel& channel);

    DmaMemory& memory_;
    std::vector<DmaChannel> channels_;
    std::vector<Block> blocks_;  ///< By address.
    std::vector<DmaObserver*> observers_;
    std::vector<DmaObserver*> word_observers_;
    std::uint32_t busy_ = 0;  ///< This and the next six have a bit for each channel.
    std::uint32_t opening_ = 0;
    std::uint32_t bursting_ = 0;
    std::uint32_t restless_ = 0;
    std::uint32_t wanting_port_ = 0;
    std::uint32_t failed_ = 0;
    std::uint32_t pending_ = 0;
    unsigned last_granted_ = 0;
    Opening now_opening_{};
    bool pending_is_dropped_ = false;  ///< The channel that made the access has stopped since.
    TimingMode timing_ = TimingMode::exact;
    Cycle next_edge_ = never;
    DmaChannel* lagging_ = nullptr;
    Cycle lagging_edge_ = never;  ///< The first that it has put off.
};

}  // namespace pqvp::models
