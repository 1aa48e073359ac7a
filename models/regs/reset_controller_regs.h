// Generated from rtl/reset_controller/reset_controller.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/layout.h"

namespace pqvp::regs::reset_controller {

enum class Key : std::uint32_t {
    reset = 184580766,
};

enum class Cause : std::uint32_t {
    power_on = 0,
    software = 1,
    watchdog = 2,
    finisher = 3,
};

namespace offset {
    inline constexpr std::uint32_t request = 0x00;
    inline constexpr std::uint32_t cause = 0x04;
    inline constexpr std::uint32_t count = 0x08;
    inline constexpr std::uint32_t scratch = 0x0c;
}

namespace table {
    inline constexpr auto key_names = std::to_array<Enumerator>({{"reset", 184580766}});
    inline constexpr auto cause_names = std::to_array<Enumerator>({{"power_on", 0}, {"software", 1}, {"watchdog", 2}, {"finisher", 3}});
    inline constexpr auto request_fields = std::to_array<NamedField>({{"value", {0, 32}, key_names, ""}});
    inline constexpr auto cause_fields = std::to_array<NamedField>({{"value", {0, 32}, cause_names, ""}});
    inline constexpr auto registers = std::to_array<Register>({
        {"request", 0x00, Access::write, request_fields, 1, 4, 0x0, "The key resets the SoC. Other values are ignored."},
        {"cause", 0x04, Access::read, cause_fields, 1, 4, 0x0, "Of the latest reset."},
        {"count", 0x08, Access::read, {}, 1, 4, 0x0, "The resets since power-on."},
        {"scratch", 0x0c, Access::read_write, {}, 1, 4, 0x0, "For a message to the next boot."},
    });
}

inline constexpr Layout layout {
    .name = "reset_controller",
    .base_address = 0x05050000,
    .registers = table::registers,
    .description = "Resets the SoC, and tells why it was last reset. Only power-on clears its registers.",
};

}  // namespace pqvp::regs::reset_controller
