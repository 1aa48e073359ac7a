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
    inline constexpr auto command_fields = std::to_array<NamedField>({{"value", {0, 32}, operation_names, ""}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}, "The cells are being changed."}, {"done", {1, 1}, {}, "It has ended."}, {"error", {4, 3}, error_names, ""}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}, "`done` is set."}});
    inline constexpr auto registers = std::to_array<Register>({
        {"command", 0x00, Access::write, command_fields, 1, 4, 0x0, "Starts an operation. One that is refused is done at once, with an error."},
        {"status", 0x04, Access::read, status_fields, 1, 4, 0x0, "Of the latest operation."},
        {"irq_enable", 0x08, Access::read_write, irq_enable_fields, 1, 4, 0x0, "What raises the interrupt line."},
        {"address", 0x0c, Access::read_write, {}, 1, 4, 0x0, "In bytes, from the start of the memory."},
        {"data", 0x10, Access::read_write, {}, 1, 4, 0x0, "The word to program. It is cleared when the operation ends."},
        {"size", 0x14, Access::read, {}, 1, 4, 0x0, "Of the memory, in bytes."},
        {"locks", 0x18, Access::read, {}, 1, 4, 0x0, "The last word of the memory. A region whose bit is set can never be programmed again."},
        {"hidden", 0x1c, Access::read_write, {}, 1, 4, 0x0, "A region whose bit is set reads as 0 and cannot be programmed. Only a reset clears a bit."},
    });
}

inline constexpr Layout layout {
    .name = "otp",
    .base_address = 0x05030000,
    .interrupt_source = 83,
    .registers = table::registers,
    .description = "The controller of one-time programmable memory, in 32 regions. Programming sets bits, for good.",
};

}  // namespace pqvp::regs::otp
