#include "models/dma/engine.h"

#include <bit>
#include <utility>

namespace pqvp::models {
namespace {

namespace offsets = regs::dma::offset;
namespace field = regs::dma::field;

constexpr unsigned word_size = ByteFifo::word_size;
constexpr unsigned descriptor_size = 2 * word_size;
constexpr std::uint32_t length_register_bits = field::channel_length_bytes.mask() |
                                               field::channel_length_join.mask() |
                                               field::channel_length_interrupt.mask();

/// The channel of a register, and the offset that the register has in channel 0.
std::pair<std::uint32_t, std::uint32_t> locate(std::uint32_t offset) {
    const std::uint32_t index = (offset - offsets::channel_source) / regs::dma::channel_stride;
    return {index, offset - index * regs::dma::channel_stride};
}

std::uint32_t bit_of(const DmaChannel& channel) {
    return 1U << channel.transfer.channel;
}

void set_bit(std::uint32_t& channels, const DmaChannel& channel, bool value) {
    channels = value ? channels | bit_of(channel) : channels & ~bit_of(channel);
}

constexpr auto base_of = [](const auto& block) { return block.window.base; };

bool same_block(DmaEndpoint first, DmaEndpoint second) {
    return first.is_block() && first.block == second.block;
}

}  // namespace

Parameters dma_parameters() {
    return {
        "dma",
        {{"channels", 4, 1, regs::dma::channel_count, "transfers that can run at once"},
         {"fifo_depth", 4, 2, ByteFifo::max_depth, "64-bit words in each channel's FIFO", true}}};
}

DmaEngine::DmaEngine(const Parameters& parameters, DmaMemory& memory) : memory_{memory} {
    for (unsigned index = 0; index < parameters.get("channels"); ++index) {
        channels_.emplace_back(index, word_size * parameters.get("fifo_depth"));
    }
}

void DmaEngine::attach(AddressRange window, StreamLink& link) {
    blocks_.insert(std::ranges::upper_bound(blocks_, window.base, {}, base_of), {window, &link});
    set_timing(timing_);
}

void DmaEngine::set_timing(TimingMode timing) {
    timing_ = timing;
    for (const Block& block : blocks_) {
        block.link->borrows_runs = timing == TimingMode::exact;
    }
}

void DmaEngine::observe(DmaObserver& observer, DmaDetail detail) {
    observers_.push_back(&observer);
    if (detail == DmaDetail::words) {
        word_observers_.push_back(&observer);
    }
}

void DmaEngine::reset() {
    cancel(~0U, 0);
    for (DmaChannel& channel : channels_) {
        channel = {channel.transfer.channel, channel.capacity};
    }
    last_granted_ = 0;
}

[[gnu::noinline]] Cycle DmaEngine::prepare(DmaChannel& channel, bool granted, Cycle now) {
    if (channel.is_open()) {
        if (channel.moving() || channel.finished_at() <= now) {
            finish(channel, now);
        }
    } else if (channel.state != State::open) {
        fetch(channel, granted, now);
    } else if (&channel == now_opening_.channel) {
        open(channel, now_opening_.verdict, now);
    }
    if (!channel.moving()) {
        return never;
    }
    show_streams(channel, now + 1);
    return channel.next_lent_beat();
}

/// Whether the pending access has ended. It is that of the channel which had the port last.
[[gnu::noinline]] bool DmaEngine::await_memory(Cycle now) {
    const DmaMemory::Pending access = *memory_.pending;
    const bool has_ended = access.ends_at <= now;
    DmaChannel& channel = channels_[last_granted_];
    channel.held = !has_ended && !pending_is_dropped_;
    if (!has_ended) {
        return false;
    }
    memory_.pending.reset();
    if (std::exchange(pending_is_dropped_, false)) {
        return true;
    }
    if (access.failed) {
        stop(channel,
             !channel.moving() ? DmaError::bad_descriptor
             : access.writes   ? DmaError::bad_destination
                               : DmaError::bad_source,
             now);
    } else if (!access.writes) {
        channel.arrival.data = access.data;
    }
    note_needs(channel);
    return true;
}

std::optional<std::uint32_t> DmaEngine::read(std::uint32_t offset) const {
    switch (offset) {
        case offsets::params:
            return field::params_channels.make(static_cast<std::uint32_t>(channels_.size())) |
                   field::params_fifo_depth.make(channels_[0].capacity / word_size);
        case offsets::status:
            return field::status_busy.make(busy_) | field::status_failed.make(failed_);
        case offsets::pending: return pending_;
        case offsets::cancel:
        case offsets::acknowledge: return 0;
        default: break;
    }
    const auto [index, in_channel_0] = locate(offset);
    if (index >= channels_.size()) {
        return std::nullopt;
    }
    const DmaChannel& channel = channels_[index];
    switch (in_channel_0) {
        case offsets::channel_source: return channel.source;
        case offsets::channel_destination: return channel.destination;
        case offsets::channel_length: return channel.length;
        case offsets::channel_chain: return channel.chain;
        case offsets::channel_error: return static_cast<std::uint32_t>(channel.error);
        case offsets::channel_remaining: return channel.remaining;
        default: return std::nullopt;
    }
}

void DmaEngine::write(std::uint32_t offset, std::uint32_t value, Cycle now) {
    if (lagging_ != nullptr) {
        end_lag(now + 1);
    }
    if (offset == offsets::cancel) {
        cancel(value, now);
    } else if (offset == offsets::acknowledge) {
        pending_ &= ~value;
    }
    const auto [index, in_channel_0] = locate(offset);
    if (index >= channels_.size()) {
        return;
    }

    DmaChannel& channel = channels_[index];
    const bool starts_one = in_channel_0 == offsets::channel_length;
    if (in_channel_0 == offsets::channel_source) {
        channel.source = value;
    } else if (in_channel_0 == offsets::channel_destination) {
        channel.destination = value;
    } else if (starts_one || in_channel_0 == offsets::channel_chain) {
        if (channel.state != State::idle) {
            return stop(channel, DmaError::channel_busy, now);
        }
        channel.length = starts_one ? value & length_register_bits : channel.length;
        channel.chain = starts_one ? 0 : value;
        enter(channel, starts_one ? State::open : State::fetch_addresses);
    }
}

void DmaEngine::cancel(std::uint32_t channels, Cycle now) {
    for (DmaChannel& channel : channels_) {
        if ((channels & bit_of(channel)) != 0) {
            stop(channel, DmaError::none, now);
            channel.error = DmaError::none;
        }
    }
    failed_ &= ~channels;
    pending_ &= ~channels;
}

std::vector<DmaTransfer> DmaEngine::in_flight() const {
    std::vector<DmaTransfer> transfers;
    for (const DmaChannel& channel : channels_) {
        if (channel.is_open()) {
            transfers.push_back(channel.transfer);
        }
    }
    return transfers;
}

bool DmaEngine::is_descriptor(std::uint32_t address) const {
    return address % word_size == 0 && memory_.holds({address, descriptor_size}, false);
}

const DmaEngine::Block* DmaEngine::block_at(std::uint32_t address) const {
    const auto next = std::ranges::upper_bound(blocks_, address, {}, base_of);
    return next != blocks_.begin() && next[-1].window.contains(address, 1) ? &next[-1] : nullptr;
}

DmaEndpoint DmaEngine::endpoint_at(std::uint32_t address) const {
    const Block* block = block_at(address);
    return block != nullptr ? DmaEndpoint{address, block->window.base} : DmaEndpoint{address};
}

StreamLink* DmaEngine::link_at(DmaEndpoint endpoint) const {
    return endpoint.is_block() ? block_at(endpoint.address)->link : nullptr;
}

DmaTransfer DmaEngine::requested(const DmaChannel& channel) const {
    const DmaEndpoint target = endpoint_at(channel.destination);
    return {.channel = channel.transfer.channel,
            .source = endpoint_at(channel.source),
            .destination = target,
            .length = field::channel_length_bytes.get(channel.length),
            .join = field::channel_length_join.get(channel.length) != 0 && target.is_block(),
            .interrupt = field::channel_length_interrupt.get(channel.length) != 0};
}

bool DmaEngine::is_valid(DmaEndpoint endpoint, std::uint32_t length, bool writes) const {
    // As in the RTL, an empty transfer may name any address but that of a vacant slot.
    return endpoint.is_block() || memory_.holds({endpoint.address, length}, writes) ||
           (length == 0 && !DmaSlots::all.contains(endpoint.address, 1));
}

inline bool DmaEngine::wants_memory(const DmaChannel& channel) const {
    return channel.wants_port() || channel.state == State::fetch_length ||
           (channel.state == State::fetch_addresses && is_descriptor(channel.chain));
}

[[gnu::noinline]] DmaError DmaEngine::check(const DmaChannel& channel) const {
    const DmaTransfer wanted = requested(channel);
    if (!is_valid(wanted.source, wanted.length, false)) {
        return DmaError::bad_source;
    }
    if (!is_valid(wanted.destination, wanted.length, true)) {
        return DmaError::bad_destination;
    }
    if (!wanted.destination.is_block() && !channel.fifo.empty()) {
        return DmaError::bad_join;
    }
    const bool owned = std::ranges::any_of(channels_, [&](const DmaChannel& other) {
        return other.is_open() && (same_block(wanted.source, other.transfer.source) ||
                                   same_block(wanted.destination, other.transfer.destination));
    });
    return owned ? DmaError::stream_owned : DmaError::none;
}

void DmaEngine::fetch(DmaChannel& channel, bool granted, Cycle now) {
    if (channel.held) {
        return;
    }
    const DmaChannel::Arrival word = std::exchange(channel.arrival, {});
    const auto low = static_cast<std::uint32_t>(word.data);
    const auto high = static_cast<std::uint32_t>(word.data >> 32);

    if (channel.state == State::load) {
        channel.length = low & length_register_bits;
        channel.chain = high;
        return enter(channel, State::open);
    }
    if (word.size != 0) {
        channel.source = low;
        channel.destination = high;
    }
    if (granted) {
        const bool first = channel.state == State::fetch_addresses;
        const std::uint32_t address = channel.chain + (first ? 0 : word_size);
        channel.arrival = {memory_.load(address, word_size, now), word_size};
        for (DmaObserver* observer : observers_) {
            observer->on_fetch(address, word_size, now);
        }
        enter(channel, first ? State::fetch_length : State::load);
    } else if (!is_descriptor(channel.chain)) {
        stop(channel, DmaError::bad_descriptor, now);
    }
}

void DmaEngine::open(DmaChannel& channel, DmaError verdict, Cycle now) {
    if (verdict != DmaError::none) {
        return stop(channel, verdict, now);
    }
    channel.transfer = requested(channel);
    channel.from_block = link_at(channel.transfer.source);
    channel.to_block = link_at(channel.transfer.destination);
    channel.read_address = channel.source;
    channel.delivered = 0;
    channel.remaining = channel.transfer.length;
    if (channel.fifo.empty()) {
        channel.fifo.restart(channel.to_block != nullptr ? 0 : channel.destination % word_size);
    }
    enter(channel, State::move);
    if (timing_ == TimingMode::loose && can_burst(channel)) {
        begin_bursts(channel, now);
    }
    for (DmaObserver* observer : observers_) {
        observer->on_start(channel.transfer, now);
    }
}

void DmaEngine::finish(DmaChannel& channel, Cycle now) {
    close(channel, true, now);
    pending_ |= channel.transfer.interrupt ? bit_of(channel) : 0;
    enter(channel, channel.chain != 0 ? State::fetch_addresses : State::idle);
}

void DmaEngine::close(DmaChannel& channel, bool complete, Cycle now) {
    leave_buffer(channel);
    if (channel.from_block != nullptr) {
        channel.from_block->accepting = false;
        channel.from_block->given.reset();
    }
    if (channel.to_block != nullptr) {
        channel.to_block->offered.reset();
        channel.to_block->taken = false;
    }
    for (DmaObserver* observer : observers_) {
        observer->on_end(channel.transfer, complete, now);
    }
}

void DmaEngine::stop(DmaChannel& channel, DmaError error, Cycle now) {
    if (channel.is_open()) {
        close(channel, false, now);
    }
    enter(channel, State::idle);
    channel.arrival = {};
    channel.held = false;
    pending_is_dropped_ |= memory_.pending && channel.transfer.channel == last_granted_;
    channel.fifo.restart();
    if (error != DmaError::none) {
        channel.error = channel.error == DmaError::none ? error : channel.error;
        failed_ |= bit_of(channel);
        pending_ |= bit_of(channel);
    }
    for (DmaObserver* observer : observers_) {
        observer->on_stop(requested(channel), error, now);
    }
}

void DmaEngine::enter(DmaChannel& channel, State state) {
    channel.state = state;
    set_bit(busy_, channel, state != State::idle);
    set_bit(opening_, channel, state == State::open);
    set_bit(bursting_, channel, state == State::burst);
    note_needs(channel);
}

inline void DmaEngine::note_needs(const DmaChannel& channel) {
    const bool wants_port = wants_memory(channel);
    note_needs(bit_of(channel), wants_port,
               channel.moving() ? wants_port || channel.arrival.size != 0 || channel.finished()
                                : channel.state != State::idle && channel.state != State::burst);
}

}  // namespace pqvp::models
