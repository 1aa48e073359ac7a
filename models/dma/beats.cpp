// The edges of the engine, and the beats that move at them.

#include <bit>
#include <utility>

#include "models/dma/engine.h"

namespace pqvp::models {
namespace {

template <bool from_block, bool to_block>
void show_streams_of(const DmaChannel& channel, bool can_take, bool can_give, Cycle from) {
    if constexpr (from_block) {
        StreamLink& link = *channel.from_block;
        if (!std::exchange(link.accepting, can_take) && can_take) {
            link.wake_block(from);
        }
    }
    if constexpr (to_block) {
        StreamLink& link = *channel.to_block;
        if (can_give) {
            link.offered.emplace(channel.front_beat());
            link.wake_block(from);
        } else {
            link.offered.reset();
        }
    }
}

/// Calls `work` with constants that say whether the source and the destination are blocks.
auto with_ends_of(const DmaChannel& channel, auto work) {
    if (channel.from_block == nullptr) {
        return channel.to_block != nullptr ? work(std::false_type{}, std::true_type{})
                                           : work(std::false_type{}, std::false_type{});
    }
    return channel.to_block != nullptr ? work(std::true_type{}, std::true_type{})
                                       : work(std::true_type{}, std::false_type{});
}

}  // namespace

[[gnu::flatten]] void DmaEngine::edge(Cycle now, bool port_free) {
    if (lagging_ != nullptr) {
        end_lag(now);
    }
    if (memory_.pending) [[unlikely]] {
        port_free = await_memory(now) && port_free;
    }

    // Who goes, and whether a stream is free, depends on the state before this edge.
    const std::uint32_t granted = port_free ? grant_port() : 0;
    if (opening_ != 0) [[unlikely]] {
        const DmaChannel& first = channels_[std::countr_zero(opening_)];
        now_opening_ = {&first, check(first)};
    }

    Cycle next = never;
    std::uint32_t with_runs = 0;
    for (std::uint32_t rest = busy_; rest != 0; rest &= rest - 1) {
        const std::uint32_t bit = rest & -rest;
        DmaChannel& channel = channels_[std::countr_zero(rest)];
        const Cycle due = !channel.moving() || channel.finished()
                              ? prepare(channel, granted == bit, now)
                              : with_ends_of(channel, [&](auto from_block, auto to_block) {
                                    return flow<from_block, to_block>(channel, bit, granted, now);
                                });
        with_runs |= due != never ? bit : 0;
        next = std::min(next, due);
    }
    next_edge_ = std::max(next, now + 1);
    if (timing_ == TimingMode::loose) {
        move_bursts(now);
    } else if (restless_ == 0 && with_runs != 0 && (with_runs & (with_runs - 1)) == 0) {
        // For that one bit, std::has_single_bit would call into libgcc at each edge.
        begin_lag(channels_[std::countr_zero(with_runs)], now);
    }
}

inline std::uint32_t DmaEngine::grant_port() {
    if (wanting_port_ == 0) {
        return 0;
    }
    const std::uint32_t later = wanting_port_ & (~1U << last_granted_);
    last_granted_ = std::countr_zero(later != 0 ? later : wanting_port_);
    return 1U << last_granted_;
}

template <bool from_block, bool to_block>
inline Cycle DmaEngine::flow(DmaChannel& channel, std::uint32_t bit, std::uint32_t granted,
                             Cycle now) {
    const bool taken = to_block && channel.to_block->block_takes(now);
    const bool given = from_block && channel.from_block->block_gives(now);
    if (taken || given || (restless_ & bit) != 0) {
        move<from_block, to_block>(channel, granted == bit, taken, now);
        const bool can_take = channel.has_room();
        const bool can_give = channel.has_word();
        show_streams_of<from_block, to_block>(channel, can_take, can_give, now + 1);
        const bool wants_port = (!from_block && can_take) || (!to_block && can_give);
        note_needs(bit, wants_port,
                   wants_port || (!from_block && channel.arrival.size != 0) || channel.finished());
    }
    return std::min(to_block ? channel.to_block->next_lent_take() : never,
                    from_block ? channel.from_block->next_lent_gift() : never);
}

template <bool from_block, bool to_block>
inline void DmaEngine::move(DmaChannel& channel, bool granted, bool taken, Cycle now) {
    // A channel that could do both writes first, which makes room.
    const bool writes = !to_block && granted && channel.has_word();
    if (writes) {
        memory_.store(channel.write_address(), channel.fifo.front(), channel.fifo.front_size(),
                      now);
    }
    if (writes || taken) {
        give(channel, channel.fifo.front_size(), now);
        channel.fifo.pop();
    }

    if constexpr (from_block) {
        if (std::optional<Beat>& beat = channel.from_block->given) {
            const bool is_whole = beat->keep == Beat{}.keep && channel.remaining >= Beat::max_size;
            const unsigned size =
                is_whole ? Beat::max_size : std::min(channel.remaining, beat->size());
            channel.fifo.push(is_whole ? beat->data : beat->data & low_bits(8 * size), size);
            beat.reset();
            take(channel, size, now);
        }
    } else {
        if (channel.arrival.size != 0 && !channel.held) {
            const DmaChannel::Arrival word = std::exchange(channel.arrival, {});
            channel.fifo.push(word.data, word.size);
        }
        if (granted && !writes) {
            const unsigned size = channel.read_size();
            channel.arrival = {memory_.load(channel.read_address, size, now), size};
            take(channel, size, now);
            channel.read_address += size;
        }
    }
}

void DmaEngine::show_streams(const DmaChannel& channel, Cycle from) {
    with_ends_of(channel, [&](auto from_block, auto to_block) {
        show_streams_of<from_block, to_block>(channel, channel.has_room(), channel.has_word(),
                                              from);
    });
}

inline void DmaEngine::take(DmaChannel& channel, unsigned size, Cycle now) {
    for (DmaObserver* observer : word_observers_) {
        observer->on_read(channel.transfer, {channel.read_address, channel.transfer.source.block},
                          size, now);
    }
    channel.remaining -= size;
}

inline void DmaEngine::give(DmaChannel& channel, unsigned size, Cycle now) {
    for (DmaObserver* observer : word_observers_) {
        observer->on_write(channel.transfer,
                           {channel.write_address(), channel.transfer.destination.block}, size,
                           now);
    }
    channel.delivered += size;
}

inline void DmaEngine::begin_lag(DmaChannel& channel, Cycle now) {
    if (const Cycle end = now + channel.time_to_itself();
        end > next_edge_ && word_observers_.empty()) {
        lagging_ = &channel;
        lagging_edge_ = std::exchange(next_edge_, end);
        channel.from_block->engine_lags = channel.to_block->engine_lags = true;
    }
}

/// A lag ends before the transfer's last word, so all words in it are whole.
[[gnu::flatten, gnu::noinline]] void DmaEngine::catch_up(Cycle end) {
    if (lagging_edge_ >= end) {
        return;
    }
    DmaChannel& channel = *lagging_;
    ByteFifo& fifo = channel.fifo;
    LentRun& source = channel.from_block->lent;
    LentRun& destination = channel.to_block->lent;
    const unsigned fullest = channel.capacity - ByteFifo::word_size;
    const auto next_take = [&] {
        return fifo.fill() >= ByteFifo::word_size ? destination.take_due : never;
    };
    const auto next_gift = [&] { return fifo.fill() <= fullest ? source.give_due : never; };

    Cycle now = lagging_edge_;
    for (; now < end; now = std::max(now + 1, std::min(next_take(), next_gift()))) {
        const bool gives = next_gift() <= now;
        if (next_take() <= now) {
            destination.take(fifo.front(), now);
            fifo.pop();
            channel.delivered += ByteFifo::word_size;
        }
        if (gives) {
            fifo.push(source.give(now), ByteFifo::word_size);
            channel.remaining -= ByteFifo::word_size;
        }
    }
    lagging_edge_ = now;
    show_streams_of<true, true>(channel, channel.has_room(), channel.has_word(), end);
}

void DmaEngine::end_lag(Cycle end) {
    catch_up(end);
    lagging_->from_block->engine_lags = lagging_->to_block->engine_lags = false;
    lagging_ = nullptr;
    next_edge_ = std::exchange(lagging_edge_, never);
}

}  // namespace pqvp::models
