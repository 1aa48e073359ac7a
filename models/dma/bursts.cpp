// The DMA engine under loose timing. Descriptors, errors and the end of a transfer keep their clock
// edges; only the data moves early, and it does not compete for the memory port.

#include <algorithm>
#include <bit>

#include "models/dma/engine.h"

namespace pqvp::models {

bool DmaEngine::can_burst(const DmaChannel& channel) {
    const auto allows = [&](const StreamLink* link, DmaEndpoint end, bool writes) {
        return link != nullptr
                   ? link->bursts != nullptr
                   : memory_.allows_bursts({end.address, channel.transfer.length}, writes);
    };
    return word_observers_.empty() && allows(channel.from_block, channel.transfer.source, false) &&
           allows(channel.to_block, channel.transfer.destination, true);
}

void DmaEngine::begin_bursts(DmaChannel& channel, Cycle now) {
    // Memory keeps up with any block, so the depth of the FIFO shows only between two blocks.
    const bool is_pipe = channel.from_block != nullptr && channel.to_block != nullptr;
    channel.begin_bursts(is_pipe ? channel.capacity / ByteFifo::word_size : ByteFifo::max_depth,
                         channel.transfer.join, now + 1);
    channel.next_access = now + 1;
    channel.first_write = never;
    if (channel.from_block != nullptr) {
        channel.from_block->buffers.output = &channel;
    }
    if (channel.to_block != nullptr) {
        channel.to_block->buffers.input = &channel;
    }
    enter(channel, State::burst);
}

void DmaEngine::leave_buffer(DmaChannel& channel) {
    if (channel.from_block != nullptr) {
        channel.from_block->buffers.output = nullptr;
    }
    if (channel.to_block != nullptr) {
        channel.to_block->buffers.input = nullptr;
    }
}

[[gnu::noinline]] void DmaEngine::move_bursts(Cycle now) {
    const auto for_each_channel = [this](auto action) {
        for (std::uint32_t rest = bursting_; rest != 0; rest &= rest - 1) {
            action(channels_[std::countr_zero(rest)]);
        }
    };

    for_each_channel([this](DmaChannel& channel) {
        if (!can_burst(channel)) {  // A memory has taken back its DMI.
            leave_buffer(channel);
            enter(channel, State::move);
            restless_ |= 1U << channel.transfer.channel;
        }
    });

    for (bool moved = true; moved;) {
        moved = false;
        for_each_channel([&](DmaChannel& channel) {
            for (bool flows = true; flows; moved |= flows) {
                flows = read_burst(channel, now);
                flows |= write_burst(channel, now);
            }
        });
    }

    next_edge_ = never;
    for_each_channel([&](const DmaChannel& channel) {
        for (const StreamLink* link : {channel.from_block, channel.to_block}) {
            if (link != nullptr) {
                link->bursts->end_burst(now);
            }
        }
        next_edge_ = std::min(next_edge_, channel.finished_at());
    });
}

inline bool DmaEngine::read_burst(DmaChannel& channel, Cycle now) {
    if (channel.from_block != nullptr) {
        return channel.from_block->bursts->run_ahead(now);
    }
    const std::uint32_t before = channel.remaining;
    while (channel.room_at() != never) {
        const Cycle edge = std::max(channel.next_access, channel.room_at());
        const unsigned size = channel.read_size();
        channel.next_access = edge + 1;
        channel.push(memory_.load(channel.read_address, size, now), size, edge + 1);
        channel.read_address += size;
    }
    return channel.remaining != before;
}

inline bool DmaEngine::write_burst(DmaChannel& channel, Cycle now) {
    if (channel.to_block != nullptr) {
        return channel.to_block->bursts->run_ahead(now);
    }
    const std::uint32_t before = channel.delivered;
    while (channel.ready_at() != never) {
        const Cycle edge = std::max(channel.next_access, channel.ready_at());
        channel.next_access = edge + 1;
        channel.first_write = std::min(channel.first_write, edge);
        memory_.store(channel.write_address(), channel.fifo.front(), channel.fifo.front_size(),
                      now);
        channel.pop(edge);
    }
    return channel.delivered != before;
}

}  // namespace pqvp::models
