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
    inline constexpr auto control_fields = std::to_array<NamedField>({{"enable", {0, 1}, {}}, {"lock", {1, 1}, {}}});
    inline constexpr auto feed_fields = std::to_array<NamedField>({{"value", {0, 32}, key_names}});
    inline constexpr auto registers = std::to_array<Register>({
        {"control", 0x00, Access::read_write, control_fields},
        {"timeout", 0x04, Access::read_write, {}},
        {"warning", 0x08, Access::read_write, {}},
        {"feed", 0x0c, Access::write, feed_fields},
        {"remaining", 0x10, Access::read, {}},
    });
}

inline constexpr Layout layout {
    .name = "watchdog",
    .base_address = 0x05040000,
    .interrupt_source = 84,
    .registers = table::registers,
};

}  // namespace pqvp::regs::watchdog
