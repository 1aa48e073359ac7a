#include "platform/debug/driver_checks.h"

#include <fmt/core.h>

#include "cosim/check/describe.h"
#include "models/plic/plic.h"
#include "models/regs/accelerator_regs.h"
#include "platform/soc/hardware.h"

namespace pqvp::platform {
namespace {

/// So many reads with no write between them are a polling loop.
constexpr std::uint64_t polling_reads = 1024;

/// A handler that is entered so often with no instruction between has left its interrupt pending.
constexpr std::uint32_t storm_length = 1000;

}  // namespace

DriverChecks::DriverChecks(Soc& soc, Warnings& warnings)
    : hardware_{soc.hardware()}, warnings_{warnings}, dma_{soc, warnings} {
    for (auto& [name, site] : hardware_.accelerators) {
        site.on_start.emplace_back(
            [this](const cosim::Operation& operation) { last_start_ = operation.start; });
        site.on_end.emplace_back([this, &type = site.type()](const cosim::Operation& operation) {
            check_refusal(type, operation);
        });
    }
    hardware_.tap.listen(models::DmaEndpoint::first_slot, models::Plic::claim_address,
                         [this](const Access& access) { on_access(access); });
    soc.on_progress([this] { check_interrupt_storm(); });
}

void DriverChecks::conclude() {
    dma_.check_stream_lengths();
    check_interrupt_storm();

    // A handler may end the program before it gets to the completion. In a storm of interrupts,
    // a limit most likely falls inside one.
    const bool ended_itself = hardware_.control.verdict()->firmware_status.has_value();
    const models::Hart& hart = hardware_.cpu.hart();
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

void DriverChecks::on_access(const Access& access) {
    if (access.address == models::Plic::claim_address) {
        follow_claims(access);
        return;
    }
    reads_in_a_row_ = access.is_write ? 0 : reads_in_a_row_ + 1;
    if (reads_in_a_row_ % polling_reads == polling_reads - 1) {
        dma_.check_stream_lengths();
    }
    const Window* window = hardware_.address_map.at(access.address);
    if (window == nullptr || window->layout == nullptr) {
        return;
    }
    check_register(*window, access);
    if (models::DmaEndpoint{access.address}.is_block()) {
        check_accelerator(*window, access);
    } else if (window->base == regs::dma::layout.base_address && access.is_write) {
        dma_.on_register_write(access.address - window->base);
    }
}

void DriverChecks::check_register(const Window& window, const Access& access) {
    const regs::Register* known = window.register_at(access.address);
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
        const bool took_effect = last_start_ >= hardware_.cpu.cycles();
        if (header::field::control_start.get(access.data) != 0 && !took_effect) {
            warnings_.report(
                "start-while-busy",
                fmt::format("{} is started while it is busy, and ignores that", window.name));
        }
    } else if (!access.is_write && offset == header::offset::error &&
               hardware_.accelerators.at(window.name).monitor().in_flight() != nullptr) {
        warnings_.report("result-not-ready",
                         fmt::format("{}.error is read before the command has ended", window.name));
    }
}

void DriverChecks::check_refusal(const cosim::BlockType& type, const cosim::Operation& operation) {
    using regs::accelerator::Error;
    if (operation.error != Error::none && operation.error != Error::aborted &&
        std::ranges::count(type.answers, operation.error) == 0) {
        const regs::Layout& layout = *type.layout;
        warnings_.report(
            "command-refused",
            fmt::format("{} refuses '{}' with {}", type.name,
                        layout.arguments().front().describe(operation.request.command.words[0]),
                        cosim::error_name(layout, operation.error)));
    }
}

void DriverChecks::follow_claims(const Access& access) {
    if (access.is_write) {
        claimed_at_.erase(access.data);
    } else if (access.data != 0) {
        claimed_at_[access.data] = hardware_.cpu.hart().pc;
    }
}

void DriverChecks::check_interrupt_storm() {
    const models::Hart& hart = hardware_.cpu.hart();
    if (hart.interrupts_in_a_row < storm_length) {
        return;
    }
    const models::Cause cause{hart.mcause};
    std::string interrupt{to_string(cause)};
    if (cause == models::Cause::external_interrupt) {
        // The UART takes no time, so its interrupts may rightly come with no pause.
        const auto slot = std::ranges::find_if(
            hardware_.slots, [](const auto& entry) { return entry.second->irq.level(); });
        if (slot == hardware_.slots.end() &&
            (hardware_.dma == nullptr || !hardware_.dma->irq.level())) {
            return;
        }
        interrupt = "interrupt of " + (slot != hardware_.slots.end() ? slot->first : "dma");
    }
    warnings_.report(
        "unacknowledged-interrupt",
        fmt::format(
            "the {} is never acknowledged, so its handler runs again each time that it returns",
            interrupt),
        hart.handler_of(cause));
}

}  // namespace pqvp::platform
