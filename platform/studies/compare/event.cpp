#include "platform/studies/compare/event.h"

#include <functional>
#include <memory>
#include <string_view>

#include "cosim/blocks/registry.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

constexpr Cycles nominal_access = 4;  // Two cycles in the bus, and two in the device.

Event stamped(Event event, Soc& soc) {
    const TrafficCounters traffic = soc.traffic();
    event.contended = traffic.contended_cycles;
    event.bus_delay = traffic.device_cycles - nominal_access * traffic.device_accesses;
    return event;
}

/// `block` is an event that has only its type and name.
Event event_of(Event::Kind kind, const Event& block, const cosim::Operation& operation) {
    const cosim::Request& request = operation.request;
    const std::span words{request.command.words};
    const bool is_command = request.kind == cosim::Request::Kind::command;
    const std::string_view bytes{reinterpret_cast<const char*>(words.data()), words.size_bytes()};
    return {.kind = kind,
            .type = block.type,
            .name = block.name,
            .code = is_command ? words.front() : Event::zeroize,
            .arguments = is_command ? std::hash<std::string_view>{}(bytes) : 0,
            .cycle = operation.start,
            .busy = operation.busy,
            .stalled = operation.stalled};
}

void record_operations(AcceleratorSite& site, Soc& soc, Spool& log) {
    const auto& types = cosim::accelerators();
    Event block{
        .type = static_cast<std::uint8_t>(
            std::ranges::find(types, site.type().name, &cosim::BlockType::name) - types.begin())};
    static_assert(sizeof block.name > Instance::longest_name);
    site.setup().name().copy(block.name.data(), Instance::longest_name);
    const auto contended_before = std::make_shared<Cycles>();
    site.on_start.emplace_back([=, &soc, &log](const cosim::Operation& operation) {
        const Event event = stamped(event_of(Event::Kind::start, block, operation), soc);
        *contended_before = event.contended;
        log.put(event);
    });
    site.on_end.emplace_back([=, &site, &soc, &log](const cosim::Operation& operation) {
        Event event = event_of(Event::Kind::end, block, operation);
        event.interrupts = site.monitor().irq_enabled();
        event.contended = soc.traffic().contended_cycles - *contended_before;
        log.put(event);
    });
}

}  // namespace

void record_events(Soc& soc, Spool& log) {
    for (auto& [name, site] : soc.accelerators()) {
        record_operations(site, soc, log);
    }
    soc.on_mark([&soc, &log](const Mark& mark) {
        if (mark.code <= Mark::resume_regions || mark.code >= Mark::begin_region) {
            log.put(
                stamped({.kind = Event::Kind::mark, .code = mark.code, .cycle = mark.cycle}, soc));
        }
    });
}

void record_finish(Soc& soc, Spool& log) {
    log.put(stamped({.kind = Event::Kind::finish, .cycle = soc.now()}, soc));
}

}  // namespace pqvp::platform
