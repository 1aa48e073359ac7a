#include "platform/debug/dma_checks.h"

#include <fmt/core.h>

#include "platform/soc/soc.h"

namespace pqvp::platform {

using models::DmaEndpoint;
using models::DmaTransfer;

DmaChecks::DmaChecks(Soc& soc, Warnings& warnings) : soc_{soc}, warnings_{warnings} {
    if (soc_.dma() != nullptr) {
        soc_.dma()->observe(*this, models::DmaDetail::transfers);
    }
}

void DmaChecks::on_register_write(std::uint32_t offset) {
    namespace dma = regs::dma;
    for (const std::uint32_t trigger : {dma::offset::channel_length, dma::offset::channel_chain}) {
        const std::uint32_t index = (offset - trigger) / dma::channel_stride;
        if (index < channels_.size() && offset == trigger + index * dma::channel_stride) {
            channels_[index].started_at = soc_.cpu().hart().pc;
        }
    }
}

void DmaChecks::on_start(const DmaTransfer& transfer, Cycle /*now*/) {
    Channel& channel = channels_[transfer.channel];
    channel.transfer = transfer;

    const auto notify = [this, &channel](const models::MemoryAccess& access) {
        on_buffer_access(channel, access.address, access.writes);
        return models::Watch::Action::proceed;
    };
    for (const auto& [end, is_written] :
         {std::pair{transfer.source, false}, {transfer.destination, true}}) {
        if (!end.is_block()) {
            channel.watches.push_back(soc_.cpu().add_watch({.range = {end.address, transfer.length},
                                                            .on_read = is_written,
                                                            .on_write = true,
                                                            .notify = notify}));
        }
    }
}

void DmaChecks::on_end(const DmaTransfer& transfer, bool /*complete*/, Cycle /*now*/) {
    Channel& channel = channels_[transfer.channel];
    for (const unsigned watch : channel.watches) {
        soc_.cpu().remove_watch(watch);
    }
    channel.watches.clear();
    channel.transfer.reset();
}

void DmaChecks::on_stop(const DmaTransfer& transfer, models::DmaError error, Cycle /*now*/) {
    if (error == models::DmaError::channel_busy) {
        warnings_.report(
            "start-while-busy",
            fmt::format("DMA channel {} is set up again while it is busy", transfer.channel));
    } else if (error != models::DmaError::none) {
        const regs::Register& codes = *regs::dma::layout.find(regs::dma::offset::channel_error);
        warnings_.report("dma-error",
                         fmt::format("{} is refused: {}", describe(transfer),
                                     codes.describe(static_cast<std::uint32_t>(error))),
                         channels_[transfer.channel].started_at);
    }
}

void DmaChecks::on_buffer_access(const Channel& channel, std::uint32_t address, bool writes) {
    const DmaTransfer& transfer = *channel.transfer;
    if (writes) {
        warnings_.report(
            "buffer-in-flight",
            fmt::format("a store to {:#010x} while {} is in flight", address, describe(transfer)));
    } else if (address >= soc_.dma()->engine().channel(transfer.channel).unwritten_at(soc_.now())) {
        warnings_.report("result-not-ready",
                         fmt::format("a load from {:#010x} before {} has written it", address,
                                     describe(transfer)));
    }
}

void DmaChecks::check_stream_lengths() {
    if (soc_.dma() == nullptr || !is_deadlocked()) {
        return;
    }
    for (auto& [name, site] : soc_.accelerators()) {
        const cosim::Monitor& monitor = site.monitor();
        for (const auto& [what, flow, end] :
             {std::tuple{"input", monitor.input(), &DmaTransfer::destination},
              {"output", monitor.output(), &DmaTransfer::source}}) {
            const Channel* channel = channel_at(site.base(), end);
            if (monitor.in_flight() != nullptr && flow.waiting_since && channel == nullptr &&
                std::exchange(reported_start_, monitor.in_flight()->start) !=
                    monitor.in_flight()->start) {
                warnings_.report("stream-length",
                                 fmt::format("the command of {} has more {} than its transfers: it "
                                             "waits after {} beats of 8 bytes",
                                             name, what, flow.beats));
            } else if (monitor.in_flight() == nullptr && channel != nullptr) {
                warnings_.report(
                    "stream-length",
                    fmt::format(
                        "{} is longer than the {} of the command: {} is idle after {} bytes",
                        describe(*channel->transfer), what, name,
                        soc_.dma()->engine().channel(channel->transfer->channel).delivered),
                    channel->started_at);
            }
        }
    }
}

/// Whether no block and no channel will move again without the firmware.
bool DmaChecks::is_deadlocked() const {
    return !soc_.dma()->engine().restless() && soc_.dma()->engine().next_edge() == never &&
           std::ranges::all_of(soc_.accelerators(), [](auto& entry) {
               const cosim::Monitor& monitor = entry.second.monitor();
               return monitor.in_flight() == nullptr || monitor.input().waiting_since ||
                      monitor.output().waiting_since;
           });
}

const DmaChecks::Channel* DmaChecks::channel_at(std::uint32_t block,
                                                DmaEndpoint DmaTransfer::*end) const {
    const auto found = std::ranges::find_if(channels_, [&](const Channel& channel) {
        return channel.transfer && ((*channel.transfer).*end).block == block;
    });
    return found != channels_.end() ? &*found : nullptr;
}

std::string DmaChecks::describe(const DmaTransfer& transfer) const {
    const auto name = [this](DmaEndpoint end) {
        const Window* window = soc_.address_map().at(end.address);
        return end.is_block() && window != nullptr ? window->name
                                                   : fmt::format("{:#010x}", end.address);
    };
    return fmt::format("the transfer of {} bytes from {} to {} on DMA channel {}", transfer.length,
                       name(transfer.source), name(transfer.destination), transfer.channel);
}

}  // namespace pqvp::platform
