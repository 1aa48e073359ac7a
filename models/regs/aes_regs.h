// Generated from rtl/aes/aes.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/accelerator_regs.h"

namespace pqvp::regs::aes {

enum class Error : std::uint32_t {
    none = 0,
    aborted = 1,
    bad_opcode = 2,
    bad_argument = 3,
    bad_state = 4,
};

enum class Opcode : std::uint32_t {
    load_key = 0,
    keystream = 1,
    crypt = 2,
};

struct Arguments {
    Opcode opcode{};
    std::uint32_t length{};
};

namespace offset {
    inline constexpr std::uint32_t opcode = 0x40;
    inline constexpr std::uint32_t length = 0x44;
}

namespace table {
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"aborted", 1}, {"bad_opcode", 2}, {"bad_argument", 3}, {"bad_state", 4}});
    inline constexpr auto opcode_names = std::to_array<Enumerator>({{"load_key", 0}, {"keystream", 1}, {"crypt", 2}});
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}, "Latch the arguments and run the command."}, {"abort", {1, 1}, {}, "End the command, and wipe the block's state."}, {"zeroize", {2, 1}, {}, "Wipe the block's state."}, {"acknowledge", {3, 1}, {}, "Clear `done` and `overrun`."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}, "A command or a wipe is running."}, {"done", {1, 1}, {}, "A command has ended and is not yet acknowledged."}, {"overrun", {2, 1}, {}, "A start came while the block was busy, and was ignored."}, {"failed", {3, 1}, {}, "`error` is not `none`."}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}, "The line follows `status.done`."}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names, ""}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names, ""}});
    inline constexpr auto registers = std::to_array<Register>({
        {"id", 0x00, Access::read, {}, 1, 4, 0x0, "Four letters that name the block, the first in the lowest byte."},
        {"version", 0x04, Access::read, {}, 1, 4, 0x0, "The version of the block's register map."},
        {"params", 0x08, Access::read, {}, 1, 4, 0x0, "The parameters that the block was built with."},
        {"control", 0x0c, Access::write, control_fields, 1, 4, 0x0, "Each bit acts when it is written as 1. Reads as 0."},
        {"status", 0x10, Access::read, status_fields, 1, 4, 0x0, "What the block is doing."},
        {"irq_enable", 0x14, Access::read_write, irq_enable_fields, 1, 4, 0x0, "What raises the interrupt line."},
        {"error", 0x18, Access::read, error_fields, 1, 4, 0x0, "How the last command ended."},
        {"busy_cycles", 0x1c, Access::read, {}, 1, 4, 0x0, "The cycles of the last command, from start to done, stalls included."},
        {"opcode", 0x40, Access::read_write, opcode_fields, 1, 4, 0x0, ""},
        {"length", 0x44, Access::read_write, {}, 1, 4, 0x0, "In bytes, at least 1."},
    });
}

inline constexpr Layout layout {
    .name = "aes",
    .base_address = 0x04030000,
    .interrupt_source = 67,
    .identity = 0x43534541,
    .version = 1,
    .argument_count = 2,
    .registers = table::registers,
    .description = "AES-128 and AES-256 in counter mode.",
};

}  // namespace pqvp::regs::aes
