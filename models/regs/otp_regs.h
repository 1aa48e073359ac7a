// Generated from rtl/otp/otp.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/layout.h"

namespace pqvp::regs::otp {

enum class Operation : std::uint32_t {
    program = 1,
    erase = 2,
    acknowledge = 3,
};

enum class Error : std::uint32_t {
    none = 0,
    bad_command = 1,
    bad_address = 2,
    locked = 3,
    overrun = 4,
};

namespace offset {
    inline constexpr std::uint32_t command = 0x00;
    inline constexpr std::uint32_t status = 0x04;
    inline constexpr std::uint32_t irq_enable = 0x08;
    inline constexpr std::uint32_t address = 0x0c;
    inline constexpr std::uint32_t data = 0x10;
    inline constexpr std::uint32_t size = 0x14;
    inline constexpr std::uint32_t locks = 0x18;
    inline constexpr std::uint32_t hidden = 0x1c;
}

namespace field {
    inline constexpr Field status_busy{0, 1};
    inline constexpr Field status_done{1, 1};
    inline constexpr Field status_error{4, 3};
    inline constexpr Field irq_enable_done{0, 1};
}

namespace table {
    inline constexpr auto operation_names = std::to_array<Enumerator>({{"program", 1}, {"erase", 2}, {"acknowledge", 3}});
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"bad_command", 1}, {"bad_address", 2}, {"locked", 3}, {"overrun", 4}});
    inline constexpr auto command_fields = std::to_array<NamedField>({{"value", {0, 32}, operation_names}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}}, {"done", {1, 1}, {}}, {"error", {4, 3}, error_names}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}}});
    inline constexpr auto registers = std::to_array<Register>({
        {"command", 0x00, Access::write, command_fields},
        {"status", 0x04, Access::read, status_fields},
        {"irq_enable", 0x08, Access::read_write, irq_enable_fields},
        {"address", 0x0c, Access::read_write, {}},
        {"data", 0x10, Access::read_write, {}},
        {"size", 0x14, Access::read, {}},
        {"locks", 0x18, Access::read, {}},
        {"hidden", 0x1c, Access::read_write, {}},
    });
}

inline constexpr Layout layout {
    .name = "otp",
    .base_address = 0x05030000,
    .interrupt_source = 83,
    .registers = table::registers,
};

}  // namespace pqvp::regs::otp
