#include "platform/studies/compare/traffic_recorder.h"

#include <algorithm>
#include <tuple>

#include "platform/soc/block_tap.h"
#include "platform/soc/soc.h"
#include "platform/studies/compare/event.h"

namespace pqvp::platform {
namespace {

Sighting sighting_of(Sighting::Kind kind, std::uint32_t pair, const BlockTap::Transfer& transfer) {
    return {.kind = kind,
            .size = static_cast<std::uint8_t>(transfer.size),
            .ok = transfer.ok,
            .pair = pair,
            .address = transfer.address,
            .data = transfer.data,
            .cycle = transfer.cycle};
}

}  // namespace

TrafficRecorder::TrafficRecorder(Soc& soc, std::span<const Pair> pairs, Spool& traffic)
    : soc_{soc},
      pairs_{pairs},
      traffic_{traffic},
      filter_{[&traffic](const Sighting& sighting) { traffic.put(sighting); }} {
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        listen_to(index);
    }
}

void TrafficRecorder::listen_to(std::uint32_t index) {
    using enum Sighting::Kind;
    const Pair& pair = pairs_[index];
    const auto window = soc_.board().instance(pair.name).window().value_or(models::AddressRange{});
    BlockTap& tap = soc_.tap(pair.name);
    tap.on_access = [this, index, &pair, base = window.base](const BlockTap::Transfer& transfer) {
        note_use(index);
        release_interrupts(transfer.cycle);
        if (!pair.exempt.contains(transfer.address)) {
            Sighting access = sighting_of(transfer.is_write ? write : read, index, transfer);
            access.data &= transfer.is_write ? ~0U : ~pair.ignored_at(transfer.address);
            filter_.add(access, base);
        }
    };
    tap.on_store = [this, index](const BlockTap::Transfer& transfer) {
        traffic_.put(sighting_of(store, index, transfer));
    };
    tap.on_interrupt = [this, index](unsigned source, bool level, Cycle from) {
        on_interrupt({.kind = interrupt, .pair = index, .address = source, .cycle = from}, level);
    };
}

void TrafficRecorder::follow_firmware(Spool& events) {
    if (pairs_.empty()) {
        return;
    }
    soc_.require_instructions("the comparison of " + pairs_.front().name + " with its model");
    events_ = &events;
    soc_.on_mark([this](const Mark&) { used_since_mark_.clear(); });
    soc_.cpu().hooks().on_operands = [this](auto instructions) { filter_.follow(instructions); };
}

void TrafficRecorder::finish() {
    release_interrupts(never);
    filter_.flush();
}

void TrafficRecorder::on_interrupt(const Sighting& change, bool level) {
    if (!level) {
        std::erase_if(held_interrupts_, [&](const Sighting& rise) {
            return rise.address == change.address && rise.cycle == change.cycle;
        });
        return;
    }
    note_use(change.pair);
    held_interrupts_.push_back(change);
}

/// Those of one cycle go by their source, and not by the whim of the kernel.
void TrafficRecorder::release_interrupts(Cycle until) {
    std::ranges::sort(held_interrupts_, {}, [](const Sighting& rise) {
        return std::tuple{rise.cycle, rise.address};
    });
    const auto later = std::ranges::upper_bound(held_interrupts_, until, {}, &Sighting::cycle);
    std::for_each(held_interrupts_.begin(), later,
                  [this](const Sighting& rise) { filter_.add(rise, 0); });
    held_interrupts_.erase(held_interrupts_.begin(), later);
}

void TrafficRecorder::note_use(std::uint32_t index) {
    if (events_ != nullptr && used_since_mark_.insert(index).second) {
        Event event{.kind = Event::Kind::use};
        pairs_[index].name.copy(event.name.data(), Instance::longest_name);
        events_->put(event);
    }
}

}  // namespace pqvp::platform
