#include "platform/debug/driver_checks.h"

#include <fmt/core.h>

#include "cosim/check/describe.h"
#include "models/plic/plic.h"
#include "models/regs/accelerator_regs.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

/// So many reads with no write between them are a polling loop.
constexpr std::uint64_t polling_reads = 1024;

/// A handler that is entered so often with no instruction between has left its interrupt pending.
constexpr std::uint32_t storm_length = 1000;

/// Drivers of the standard devices probe and poll as they like.
bool is_checked(const Window& window) {
    const PartType& type = *window.instance->type;
    return type.accelerator != nullptr || type.name == "dma" || type.name == "trng";
}

}  // namespace

DriverChecks::DriverChecks(Soc& soc, Warnings& warnings)
    : soc_{soc},
      claim_address_{soc.address_map().of("plic").base + models::Plic::claim_offset},
      warnings_{warnings},
      dma_{soc, warnings} {
    for (auto& [name, site] : soc_.accelerators()) {
        site.on_start.emplace_back(
            [this](const cosim::Operation& operation) { last_start_ = operation.start; });
        site.on_end.emplace_back([this, &setup = site.setup()](const cosim::Operation& operation) {
            check_refusal(setup, operation);
        });
    }
    std::uint32_t first = claim_address_;
    std::uint32_t last = claim_address_;
    for (const Window& window : soc_.address_map().windows()) {
        if (is_checked(window)) {
            first = std::min(first, window.base);
            last = std::max(last, static_cast<std::uint32_t>(window.base + window.size - 1));
        }
    }
    soc_.cpu().device_log().listen(first, last,
                                   [this](const Access& access) { on_access(access); });
    soc.on_progress([this] { check_interrupt_storm(); });
    soc.on_reset([this](models::ResetCause cause, Cycle now) {
        claimed_at_.clear();
        if (cause == models::ResetCause::watchdog) {
            warnings_.report("watchdog-reset",
                             fmt::format("the watchdog resets the SoC in cycle {}", now));
        }
    });
}

void DriverChecks::conclude() {
    dma_.check_stream_lengths();
    check_interrupt_storm();

    // A handler may end the program before it gets to the completion. In a storm of interrupts,
    // a limit most likely falls inside one.
    const bool ended_itself = soc_.control().verdict()->firmware_status.has_value();
    const models::Hart& hart = soc_.cpu().hart();
    if ((!ended_itself && hart.interrupts_in_a_row < storm_length) || hart.interrupts_enabled) {
        for (const auto& [source, pc] : claimed_at_) {
            warnings_.report(
                "unacknowledged-interrupt",
                fmt::format(
                    "PLIC source {} was claimed and never completed, so it cannot interrupt again",
                    source),
                pc);
        }
    }
}

DriverChecks::Place DriverChecks::place_of(std::uint32_t address) const {
    const Window* window = soc_.address_map().at(address);
    if (window == nullptr || !(is_checked(*window) || window->name == "plic")) {
        return {address};
    }
    return {address, window, window->register_at(address),
            window->instance->type->accelerator != nullptr};
}

void DriverChecks::on_access(const Access& access) {
    if (access.address == claim_address_) {
        follow_claims(access);
        return;
    }
    reads_in_a_row_ = access.is_write ? 0 : reads_in_a_row_ + 1;
    if (reads_in_a_row_ % polling_reads == polling_reads - 1) {
        dma_.check_stream_lengths();
    }
    Place& place = recent_places_[access.address % recent_places_.size()];
    if (place.address != access.address) {
        place = place_of(access.address);
    }
    const Window* window = place.window;
    if (window == nullptr) {
        return;
    }
    check_register(place, access);
    if (place.is_accelerator) {
        check_accelerator(*window, access);
    } else if (access.is_write && window->name == "dma") {
        dma_.on_register_write(access.address - window->base);
    }
}

void DriverChecks::check_register(const Place& place, const Access& access) {
    const Window& window = *place.window;
    const regs::Register* known = place.known;
    if (known == nullptr && window.layout == &models::Plic::layout) {
        return;  // A driver may clear all the sources and contexts that a PLIC can have.
    }
    if (known == nullptr) {
        warnings_.report("unknown-register", fmt::format("a {} {}, where there is no register",
                                                         access.is_write ? "write to" : "read of",
                                                         window.name_at(access.address)));
    } else if (access.is_write && known->access == regs::Access::read) {
        warnings_.report("read-only-register", fmt::format("a write to {}, which is read-only",
                                                           window.name_at(access.address)));
    }
}

void DriverChecks::check_accelerator(const Window& window, const Access& access) {
    namespace header = regs::accelerator;
    const std::uint32_t offset = access.address - window.base;
    if (access.is_write && offset == header::offset::control) {
        // The hart's clock still shows the cycle in which this access issued.
        const bool took_effect = last_start_ >= soc_.cpu().cycles();
        if (header::field::control_start.get(access.data) != 0 && !took_effect) {
            warnings_.report(
                "start-while-busy",
                fmt::format("{} is started while it is busy, and ignores that", window.name));
        }
    } else if (!access.is_write && offset == header::offset::error &&
               soc_.accelerators().at(window.name).monitor().in_flight() != nullptr) {
        warnings_.report("result-not-ready",
                         fmt::format("{}.error is read before the command has ended", window.name));
    }
}

void DriverChecks::check_refusal(const cosim::BlockSetup& setup,
                                 const cosim::Operation& operation) {
    const cosim::BlockType& type = *setup.type;
    using regs::accelerator::Error;
    if (operation.error != Error::none && operation.error != Error::aborted &&
        std::ranges::count(type.answers, operation.error) == 0) {
        const regs::Layout& layout = *type.layout;
        warnings_.report(
            "command-refused",
            fmt::format("{} refuses '{}' with {}", setup.name(),
                        layout.arguments().front().describe(operation.request.command.words[0]),
                        cosim::error_name(layout, operation.error)));
    }
}

void DriverChecks::follow_claims(const Access& access) {
    if (access.is_write) {
        claimed_at_.erase(access.data);
    } else if (access.data != 0) {
        claimed_at_[access.data] = soc_.cpu().hart().pc;
    }
}

void DriverChecks::check_interrupt_storm() {
    const models::Hart& hart = soc_.cpu().hart();
    if (hart.interrupts_in_a_row < storm_length) {
        return;
    }
    const models::Cause cause{hart.mcause};
    std::string interrupt{to_string(cause)};
    if (cause == models::Cause::external_interrupt) {
        // The UART takes no time, so its interrupts may rightly come with no pause.
        const auto slot = std::ranges::find_if(
            soc_.accelerators(), [](const auto& entry) { return entry.second.slot().irq.level(); });
        if (slot == soc_.accelerators().end() &&
            (soc_.dma() == nullptr || !soc_.dma()->irq.level())) {
            return;
        }
        interrupt = "interrupt of " + (slot != soc_.accelerators().end() ? slot->first : "dma");
    }
    warnings_.report(
        "unacknowledged-interrupt",
        fmt::format(
            "the {} is never acknowledged, so its handler runs again each time that it returns",
            interrupt),
        hart.handler_of(cause));
}

}  // namespace pqvp::platform
