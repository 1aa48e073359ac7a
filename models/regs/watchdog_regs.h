// Generated from rtl/watchdog/watchdog.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/layout.h"

namespace pqvp::regs::watchdog {

enum class Key : std::uint32_t {
    feed = 1611526157,
};

namespace offset {
    inline constexpr std::uint32_t control = 0x00;
    inline constexpr std::uint32_t timeout = 0x04;
    inline constexpr std::uint32_t warning = 0x08;
    inline constexpr std::uint32_t feed = 0x0c;
    inline constexpr std::uint32_t remaining = 0x10;
}

namespace field {
    inline constexpr Field control_enable{0, 1};
    inline constexpr Field control_lock{1, 1};
}

namespace table {
    inline constexpr auto key_names = std::to_array<Enumerator>({{"feed", 1611526157}});
    inline constexpr auto control_fields = std::to_array<NamedField>({{"enable", {0, 1}, {}, "Setting it starts the count at `timeout`."}, {"lock", {1, 1}, {}, "`control`, `timeout` and `warning` ignore writes until a reset."}});
    inline constexpr auto feed_fields = std::to_array<NamedField>({{"value", {0, 32}, key_names, ""}});
    inline constexpr auto registers = std::to_array<Register>({
        {"control", 0x00, Access::read_write, control_fields, 1, 4, 0x0, "It is off after a reset."},
        {"timeout", 0x04, Access::read_write, {}, 1, 4, 0xffffffff, "The cycles that each feed grants."},
        {"warning", 0x08, Access::read_write, {}, 1, 4, 0x0, "The interrupt line is high while fewer cycles than this remain."},
        {"feed", 0x0c, Access::write, feed_fields, 1, 4, 0x0, "The key starts the count at `timeout` again. Other values are ignored."},
        {"remaining", 0x10, Access::read, {}, 1, 4, 0x0, "The count, in cycles. It is 0 while the watchdog is off."},
    });
}

inline constexpr Layout layout {
    .name = "watchdog",
    .base_address = 0x05040000,
    .interrupt_source = 84,
    .registers = table::registers,
    .description = "Resets the SoC unless firmware feeds it in time.",
};

}  // namespace pqvp::regs::watchdog
