// Generated from rtl/bignum/bignum.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/accelerator_regs.h"

namespace pqvp::regs::bignum {

enum class Error : std::uint32_t {
    none = 0,
    aborted = 1,
    bad_opcode = 2,
    bad_argument = 3,
    bad_state = 4,
    modulus_too_long = 16,
    modulus_even = 17,
    modulus_top_word_zero = 18,
    operand_too_long = 19,
    operand_not_below_modulus = 20,
};

enum class Opcode : std::uint32_t {
    set_modulus = 0,
    load = 1,
    store = 2,
    add = 3,
    subtract = 4,
    multiply = 5,
};

struct Arguments {
    Opcode opcode{};
    std::uint32_t destination{};
    std::uint32_t a{};
    std::uint32_t b{};
    std::uint32_t words{};
};

namespace offset {
    inline constexpr std::uint32_t opcode = 0x40;
    inline constexpr std::uint32_t destination = 0x44;
    inline constexpr std::uint32_t a = 0x48;
    inline constexpr std::uint32_t b = 0x4c;
    inline constexpr std::uint32_t words = 0x50;
}

namespace table {
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"aborted", 1}, {"bad_opcode", 2}, {"bad_argument", 3}, {"bad_state", 4}, {"modulus_too_long", 16}, {"modulus_even", 17}, {"modulus_top_word_zero", 18}, {"operand_too_long", 19}, {"operand_not_below_modulus", 20}});
    inline constexpr auto opcode_names = std::to_array<Enumerator>({{"set_modulus", 0}, {"load", 1}, {"store", 2}, {"add", 3}, {"subtract", 4}, {"multiply", 5}});
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}, "Latch the arguments and run the command."}, {"abort", {1, 1}, {}, "End the command, and wipe the block's state."}, {"zeroize", {2, 1}, {}, "Wipe the block's state."}, {"acknowledge", {3, 1}, {}, "Clear `done` and `overrun`."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}, "A command or a wipe is running."}, {"done", {1, 1}, {}, "A command has ended and is not yet acknowledged."}, {"overrun", {2, 1}, {}, "A start came while the block was busy, and was ignored."}, {"failed", {3, 1}, {}, "`error` is not `none`."}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}, "The line follows `status.done`."}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names, ""}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names, ""}});
    inline constexpr auto registers = std::to_array<Register>({
        {"id", 0x00, Access::read, {}, 1, 4, 0x0, "Four letters that name the block, the first in the lowest byte."},
        {"version", 0x04, Access::read, {}, 1, 4, 0x0, "The version of the block's register map."},
        {"params", 0x08, Access::read, {}, 1, 4, 0x0, "The number of registers."},
        {"control", 0x0c, Access::write, control_fields, 1, 4, 0x0, "Each bit acts when it is written as 1. Reads as 0."},
        {"status", 0x10, Access::read, status_fields, 1, 4, 0x0, "What the block is doing."},
        {"irq_enable", 0x14, Access::read_write, irq_enable_fields, 1, 4, 0x0, "What raises the interrupt line."},
        {"error", 0x18, Access::read, error_fields, 1, 4, 0x0, "How the last command ended."},
        {"busy_cycles", 0x1c, Access::read, {}, 1, 4, 0x0, "The cycles of the last command, from start to done, stalls included."},
        {"opcode", 0x40, Access::read_write, opcode_fields, 1, 4, 0x0, ""},
        {"destination", 0x44, Access::read_write, {}, 1, 4, 0x0, "The register to write. It may be one that is read."},
        {"a", 0x48, Access::read_write, {}, 1, 4, 0x0, "The register of the first operand."},
        {"b", 0x4c, Access::read_write, {}, 1, 4, 0x0, "The register of the second operand."},
        {"words", 0x50, Access::read_write, {}, 1, 4, 0x0, "The 32-bit words to take, lowest first: at least 2 for N, and 1 for a number."},
    });
}

inline constexpr Layout layout {
    .name = "bignum",
    .base_address = 0x040b0000,
    .interrupt_source = 75,
    .identity = 0x4e474942,
    .version = 1,
    .argument_count = 5,
    .registers = table::registers,
    .description = "An RSA co-processor: sums and Montgomery products modulo an odd number of up to 2,200 bits.",
};

}  // namespace pqvp::regs::bignum
