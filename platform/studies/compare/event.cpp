#include "platform/studies/compare/event.h"

#include <functional>
#include <memory>
#include <string_view>

#include "cosim/blocks/registry.h"
#include "platform/soc/hardware.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

constexpr Cycles nominal_access = 4;  // Two cycles in the bus, and two in the device.

Event stamped(Event event, const Hardware& hardware) {
    const TrafficCounters traffic = hardware.traffic();
    event.contended = traffic.contended_cycles;
    event.bus_delay = traffic.device_cycles - nominal_access * traffic.device_accesses;
    return event;
}

Event event_of(Event::Kind kind, std::uint8_t block, const cosim::Operation& operation) {
    const cosim::Request& request = operation.request;
    const std::span words{request.command.words};
    const bool is_command = request.kind == cosim::Request::Kind::command;
    const std::string_view bytes{reinterpret_cast<const char*>(words.data()), words.size_bytes()};
    return {.kind = kind,
            .block = block,
            .code = is_command ? words.front() : Event::zeroize,
            .arguments = is_command ? std::hash<std::string_view>{}(bytes) : 0,
            .cycle = operation.start,
            .busy = operation.busy,
            .stalled = operation.stalled};
}

void record_operations(AcceleratorSite& site, const Hardware& hardware, Spool& log) {
    const auto& types = cosim::accelerators();
    const auto block = static_cast<std::uint8_t>(
        std::ranges::find(types, site.type().name, &cosim::BlockType::name) - types.begin());
    const auto contended_before = std::make_shared<Cycles>();
    site.on_start.emplace_back([=, &hardware, &log](const cosim::Operation& operation) {
        const Event event = stamped(event_of(Event::Kind::start, block, operation), hardware);
        *contended_before = event.contended;
        log.put(event);
    });
    site.on_end.emplace_back([=, &site, &hardware, &log](const cosim::Operation& operation) {
        Event event = event_of(Event::Kind::end, block, operation);
        event.interrupts = site.monitor().irq_enabled();
        event.contended = hardware.traffic().contended_cycles - *contended_before;
        log.put(event);
    });
}

}  // namespace

void record_events(Soc& soc, Spool& log) {
    Hardware& hardware = soc.hardware();
    for (auto& [name, site] : hardware.accelerators) {
        record_operations(site, hardware, log);
    }
    soc.on_mark([&hardware, &log](const Mark& mark) {
        if (mark.code <= Mark::resume_regions || mark.code >= Mark::begin_region) {
            log.put(stamped({.kind = Event::Kind::mark, .code = mark.code, .cycle = mark.cycle},
                            hardware));
        }
    });
}

void record_finish(Soc& soc, Spool& log) {
    log.put(stamped({.kind = Event::Kind::finish, .cycle = soc.now()}, soc.hardware()));
}

}  // namespace pqvp::platform
