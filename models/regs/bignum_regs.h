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
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}}, {"abort", {1, 1}, {}}, {"zeroize", {2, 1}, {}}, {"acknowledge", {3, 1}, {}}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}}, {"done", {1, 1}, {}}, {"overrun", {2, 1}, {}}, {"failed", {3, 1}, {}}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names}});
    inline constexpr auto registers = std::to_array<Register>({
        {"id", 0x00, Access::read, {}},
        {"version", 0x04, Access::read, {}},
        {"params", 0x08, Access::read, {}},
        {"control", 0x0c, Access::write, control_fields},
        {"status", 0x10, Access::read, status_fields},
        {"irq_enable", 0x14, Access::read_write, irq_enable_fields},
        {"error", 0x18, Access::read, error_fields},
        {"busy_cycles", 0x1c, Access::read, {}},
        {"opcode", 0x40, Access::read_write, opcode_fields},
        {"destination", 0x44, Access::read_write, {}},
        {"a", 0x48, Access::read_write, {}},
        {"b", 0x4c, Access::read_write, {}},
        {"words", 0x50, Access::read_write, {}},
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
};

}  // namespace pqvp::regs::bignum
