#include "cosim/blocks/user_core/core_pins.h"

#include <fmt/format.h>

#include <algorithm>

#include "cosim/attach/pin_names.h"
#include "models/cpu/trap.h"

namespace pqvp::cosim {
namespace {

struct RvfiField {
    std::string_view role;
    std::uint32_t RvfiRecord::*member;
    unsigned width;
    bool is_needed = true;
};

constexpr auto rvfi_fields =
    std::to_array<RvfiField>({{"rvfi_valid", &RvfiRecord::valid, 1},
                              {"rvfi_insn", &RvfiRecord::insn, 32},
                              {"rvfi_trap", &RvfiRecord::trap, 1},
                              {"rvfi_halt", &RvfiRecord::halt, 1, false},
                              {"rvfi_intr", &RvfiRecord::intr, 1},
                              {"rvfi_rs1_addr", &RvfiRecord::rs1_addr, 5},
                              {"rvfi_rs2_addr", &RvfiRecord::rs2_addr, 5},
                              {"rvfi_rs1_rdata", &RvfiRecord::rs1_rdata, 32},
                              {"rvfi_rs2_rdata", &RvfiRecord::rs2_rdata, 32},
                              {"rvfi_rd_addr", &RvfiRecord::rd_addr, 5},
                              {"rvfi_rd_wdata", &RvfiRecord::rd_wdata, 32},
                              {"rvfi_pc_rdata", &RvfiRecord::pc_rdata, 32},
                              {"rvfi_pc_wdata", &RvfiRecord::pc_wdata, 32},
                              {"rvfi_mem_addr", &RvfiRecord::mem_addr, 32}});

struct CoreInterrupt {
    std::string_view name;
    std::string_view pending_bit;
    models::Interrupt input;

    [[nodiscard]] std::string role() const { return fmt::format("irq_{}", name); }
    [[nodiscard]] unsigned bit() const { return static_cast<unsigned>(input); }
};

constexpr std::array core_interrupts{
    CoreInterrupt{"software", "msip", models::Interrupt::software},
    CoreInterrupt{"timer", "mtip", models::Interrupt::timer},
    CoreInterrupt{"external", "meip", models::Interrupt::external}};
constexpr std::size_t external_line = 2;

std::string plain_name(std::string_view pin) {
    return fmt::to_string(fmt::join(words_of(pin), ""));
}

/// Such as irq_timer_i, timerInterrupt, soft_irq or mtip.
bool is_named_for(const CoreInterrupt& line, std::string_view pin) {
    const auto has = [name = plain_name(pin)](std::string_view part) {
        return name.find(part) != std::string::npos;
    };
    const std::string_view stem = line.name == "software"   ? "soft"
                                  : line.name == "external" ? "ext"
                                                            : line.name;
    return has(line.pending_bit) || (has(stem) && (has("irq") || has("int")));
}

std::vector<std::string> names_of(const std::vector<const abi::Pin*>& pins, const auto& fits) {
    std::vector<std::string> names;
    for (const abi::Pin* pin : pins) {
        if (fits(*pin)) {
            names.emplace_back(pin->name);
        }
    }
    return names;
}

std::string how_to_name(std::string_view role, const std::vector<std::string>& candidates) {
    return fmt::format(R"(name it by ports = {{ {} = "..." }}, {})", role,
                       candidates.empty()
                           ? "though no free pin has its direction and width"
                           : fmt::format("and choose from {}", fmt::join(candidates, ", ")));
}

/// The pin that `ports` gives the role, or else the one free pin that fits.
std::optional<PinSlice> take_for(const std::string& role, Wiring::Direction direction,
                                 const RtlDescription& description, Wiring& wiring,
                                 const auto& fits) {
    if (std::optional<PinSlice> named = wiring.take_role(role, direction)) {
        return named;
    }
    const std::vector<std::string> names = names_of(wiring.free_pins(), fits);
    if (names.size() > 1) {
        throw description.error_at(description.line, fmt::format("several pins could be {}; {}",
                                                                 role, how_to_name(role, names)));
    }
    return names.empty() ? std::optional<PinSlice>{}
                         : wiring.take({names.front(), description.line}, direction, ~0U);
}

unsigned line_of_role(const RtlDescription& description, std::string_view role) {
    const auto named = std::ranges::find(description.roles, role, &RtlDescription::Role::role);
    return named != description.roles.end() ? named->pin.line : description.line;
}

}  // namespace

std::vector<std::string> core_roles() {
    std::vector<std::string> roles;
    std::ranges::transform(core_interrupts, std::back_inserter(roles), &CoreInterrupt::role);
    for (const RvfiField& field : rvfi_fields) {
        roles.emplace_back(field.role);
    }
    return roles;
}

std::optional<RvfiPins> RvfiPins::find(const RtlDescription& description, Wiring& wiring) {
    Signals found;
    static_assert(found.size() == rvfi_fields.size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        const auto& [role, member, width, is_needed] = rvfi_fields[index];
        const auto fits = [wanted = plain_name(role)](const abi::Pin& pin) {
            return !pin.is_input && plain_name(pin.name).ends_with(wanted);
        };
        const std::optional<PinSlice> pin =
            take_for(std::string{role}, Wiring::Direction::output, description, wiring, fits);
        if (pin && pin->width != width) {
            throw description.error_at(
                line_of_role(description, role),
                fmt::format("'{}' has {} bits, and as {} it must have {}: lockstep follows a "
                            "32-bit core that retires one instruction at a time",
                            pin->name, pin->width, role, width));
        }
        found[index] = pin ? pin->signal() : Signal{};
    }
    if (std::ranges::none_of(found, &Signal::exists)) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < found.size(); ++index) {
        const RvfiField& field = rvfi_fields[index];
        if (field.is_needed && !found[index].exists()) {
            const auto fits = [&](const abi::Pin& pin) {
                return !pin.is_input && pin.width == field.width;
            };
            throw description.error_at(
                description.line,
                fmt::format("its RVFI has no {}; {}", field.role,
                            how_to_name(field.role, names_of(wiring.free_pins(), fits))));
        }
    }
    return RvfiPins{found};
}

RvfiRecord RvfiPins::record() const {
    RvfiRecord record;
    for (std::size_t index = 0; index < pins_.size(); ++index) {
        record.*rvfi_fields[index].member = static_cast<std::uint32_t>(pins_[index].get());
    }
    return record;
}

InterruptPins::InterruptPins(const RtlDescription& description, Wiring& wiring)
    : description_{description} {
    for (const auto& given :
         description.interrupts.value_or(std::vector<RtlDescription::Interrupt>{})) {
        add_named(given, wiring);
    }
    for (std::size_t index = 0; index < pins_.size(); ++index) {
        const CoreInterrupt& line = core_interrupts[index];
        const auto fits = [&](const abi::Pin& pin) {
            return !pins_[index].exists() && pin.is_input && pin.width == 1 &&
                   is_named_for(line, pin.name);
        };
        if (const auto pin =
                take_for(line.role(), Wiring::Direction::input, description, wiring, fits)) {
            add(index, pin->signal(), line_of_role(description, line.role()));
        }
    }
    free_inputs_ = names_of(wiring.free_pins(), [](const abi::Pin& pin) { return pin.is_input; });
}

/// One bit is the line that its name tells, or else the external one. More are laid out as `mip`.
void InterruptPins::add_named(const RtlDescription::Interrupt& given, Wiring& wiring) {
    const PinSlice pin = wiring.take(given.pin, Wiring::Direction::input);
    if (given.source != 0 || (pin.width != 1 && pin.width <= core_interrupts.back().bit())) {
        throw description_.error_at(
            given.pin.line,
            "a core's `irq` is one bit, or a vector with the layout of mip; give "
            "others the roles irq_software, irq_timer and irq_external in `ports`");
    }
    if (pin.width == 1) {
        const auto named = std::ranges::find_if(core_interrupts, [&](const CoreInterrupt& line) {
            return is_named_for(line, pin.name);
        });
        return add(std::min<std::size_t>(named - core_interrupts.begin(), external_line),
                   pin.signal(), given.pin.line);
    }
    pin.signal().set(0);
    for (std::size_t index = 0; index < pins_.size(); ++index) {
        const unsigned bit = pin.first + core_interrupts[index].bit();
        add(index, PinSlice{pin.pin, pin.name, bit, 1, pin.is_inverted}.signal(), given.pin.line);
    }
}

void InterruptPins::add(std::size_t line, const Signal& pin, unsigned board_line) {
    const CoreInterrupt& interrupt = core_interrupts[line];
    if (pins_[line].exists() || pin.width() != 1) {
        throw description_.error_at(
            board_line,
            fmt::format("the {} interrupt must have one input, of one bit", interrupt.name));
    }
    pins_[line] = pin;
    pin.set(0);
    wired_ |= 1U << interrupt.bit();
}

void InterruptPins::drive(std::uint32_t levels) const {
    for (std::size_t index = 0; index < pins_.size(); ++index) {
        pins_[index].set(levels >> core_interrupts[index].bit());
    }
}

InputError InterruptPins::lacks(std::uint32_t lines) const {
    const CoreInterrupt& line = *std::ranges::find_if(
        core_interrupts, [&](const CoreInterrupt& one) { return (lines >> one.bit() & 1) != 0; });
    return description_.error_at(
        description_.line,
        fmt::format("the firmware waits for the {} interrupt, which has no input; {}", line.name,
                    how_to_name(line.role(), free_inputs_)));
}

}  // namespace pqvp::cosim
