// Generated from rtl/polymul/polymul.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/accelerator_regs.h"

namespace pqvp::regs::polymul {

enum class Error : std::uint32_t {
    none = 0,
    aborted = 1,
    bad_opcode = 2,
    bad_argument = 3,
    bad_state = 4,
    out_of_range = 16,
    overlap = 17,
};

enum class Opcode : std::uint32_t {
    load = 0,
    store = 1,
    combine = 2,
    spread = 3,
    multiply = 4,
    scatter = 5,
};

enum class Format : std::uint32_t {
    plain = 0,
    trits = 1,
    binomial = 2,
};

enum class Ring : std::uint32_t {
    negacyclic = 0,
    cyclic = 1,
    trinomial = 2,
};

struct Arguments {
    Opcode opcode{};
    std::uint32_t modulus{};
    std::uint32_t count{};
    std::uint32_t destination{};
    std::uint32_t source{};
    std::uint32_t source_modulus{};
    std::uint32_t scale{};
    std::uint32_t offset{};
    std::uint32_t add{};
    std::uint32_t addend{};
    Format format{};
    std::uint32_t width{};
    std::uint32_t gain{};
    std::uint32_t bias{};
    std::uint32_t shift{};
    std::uint32_t operand{};
    Ring ring{};
    std::uint32_t degree{};
    std::uint32_t terms{};
    std::uint32_t draws{};
    std::uint32_t divisor{};
    std::uint32_t weight{};
    std::uint32_t resume{};
};

namespace offset {
    inline constexpr std::uint32_t opcode = 0x40;
    inline constexpr std::uint32_t modulus = 0x44;
    inline constexpr std::uint32_t count = 0x48;
    inline constexpr std::uint32_t destination = 0x4c;
    inline constexpr std::uint32_t source = 0x50;
    inline constexpr std::uint32_t source_modulus = 0x54;
    inline constexpr std::uint32_t scale = 0x58;
    inline constexpr std::uint32_t offset = 0x5c;
    inline constexpr std::uint32_t add = 0x60;
    inline constexpr std::uint32_t addend = 0x64;
    inline constexpr std::uint32_t format = 0x68;
    inline constexpr std::uint32_t width = 0x6c;
    inline constexpr std::uint32_t gain = 0x70;
    inline constexpr std::uint32_t bias = 0x74;
    inline constexpr std::uint32_t shift = 0x78;
    inline constexpr std::uint32_t operand = 0x7c;
    inline constexpr std::uint32_t ring = 0x80;
    inline constexpr std::uint32_t degree = 0x84;
    inline constexpr std::uint32_t terms = 0x88;
    inline constexpr std::uint32_t draws = 0x8c;
    inline constexpr std::uint32_t divisor = 0x90;
    inline constexpr std::uint32_t weight = 0x94;
    inline constexpr std::uint32_t resume = 0x98;
}

namespace table {
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"aborted", 1}, {"bad_opcode", 2}, {"bad_argument", 3}, {"bad_state", 4}, {"out_of_range", 16}, {"overlap", 17}});
    inline constexpr auto opcode_names = std::to_array<Enumerator>({{"load", 0}, {"store", 1}, {"combine", 2}, {"spread", 3}, {"multiply", 4}, {"scatter", 5}});
    inline constexpr auto format_names = std::to_array<Enumerator>({{"plain", 0}, {"trits", 1}, {"binomial", 2}});
    inline constexpr auto ring_names = std::to_array<Enumerator>({{"negacyclic", 0}, {"cyclic", 1}, {"trinomial", 2}});
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}, "Latch the arguments and run the command."}, {"abort", {1, 1}, {}, "End the command, and wipe the block's state."}, {"zeroize", {2, 1}, {}, "Wipe the block's state."}, {"acknowledge", {3, 1}, {}, "Clear `done` and `overrun`."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}, "A command or a wipe is running."}, {"done", {1, 1}, {}, "A command has ended and is not yet acknowledged."}, {"overrun", {2, 1}, {}, "A start came while the block was busy, and was ignored."}, {"failed", {3, 1}, {}, "`error` is not `none`."}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}, "The line follows `status.done`."}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names, ""}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names, ""}});
    inline constexpr auto format_fields = std::to_array<NamedField>({{"value", {0, 32}, format_names, ""}});
    inline constexpr auto ring_fields = std::to_array<NamedField>({{"value", {0, 32}, ring_names, ""}});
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
        {"modulus", 0x44, Access::read_write, {}, 1, 4, 0x0, "q, from 2 to 65536."},
        {"count", 0x48, Access::read_write, {}, 1, 4, 0x0, "The coefficients of the result; at least 1."},
        {"destination", 0x4c, Access::read_write, {}, 1, 4, 0x0, "The address of the result, counted in coefficients."},
        {"source", 0x50, Access::read_write, {}, 1, 4, 0x0, "The address of the first operand."},
        {"source_modulus", 0x54, Access::read_write, {}, 1, 4, 0x0, "An input of at least half this, up to 65536, has it subtracted. 0 leaves inputs as they are."},
        {"scale", 0x58, Access::read_write, {}, 1, 4, 0x0, "Multiplies each input; -32768 to 32767."},
        {"offset", 0x5c, Access::read_write, {}, 1, 4, 0x0, "Is added to each coefficient of the result; -32768 to 32767."},
        {"add", 0x60, Access::read_write, {}, 1, 4, 0x0, "1 to add the coefficients at `addend` to the result, 0 not to."},
        {"addend", 0x64, Access::read_write, {}, 1, 4, 0x0, "The address of the coefficients to add."},
        {"format", 0x68, Access::read_write, format_fields, 1, 4, 0x0, "How `load` and `store` read and write their stream."},
        {"width", 0x6c, Access::read_write, {}, 1, 4, 0x0, "The bits of a field: up to 32 for `load`, and up to 16 if binomial or for `store`."},
        {"gain", 0x70, Access::read_write, {}, 1, 4, 0x0, "`store` gives the field (y * gain + bias) >> shift for a result y; up to 65535."},
        {"bias", 0x74, Access::read_write, {}, 1, 4, 0x0, "See `gain`; up to 65535."},
        {"shift", 0x78, Access::read_write, {}, 1, 4, 0x0, "See `gain`; up to 16."},
        {"operand", 0x7c, Access::read_write, {}, 1, 4, 0x0, "The address of the second factor."},
        {"ring", 0x80, Access::read_write, ring_fields, 1, 4, 0x0, "The polynomial that products are reduced by."},
        {"degree", 0x84, Access::read_write, {}, 1, 4, 0x0, "n, the coefficients of a factor; at least 2, and at least `count`."},
        {"terms", 0x88, Access::read_write, {}, 1, 4, 0x0, "The products to sum, from 1 to 15. The factors of each follow those of the last."},
        {"draws", 0x8c, Access::read_write, {}, 1, 4, 0x0, "The 16-bit words that `scatter` reads, from 1 to 65535."},
        {"divisor", 0x90, Access::read_write, {}, 1, 4, 0x0, "A word x draws the place x / divisor; 1 to 65535."},
        {"weight", 0x94, Access::read_write, {}, 1, 4, 0x0, "The places that `scatter` fills at most; up to 65535."},
        {"resume", 0x98, Access::read_write, {}, 1, 4, 0x0, "Unless 0, the command builds on earlier ones, and is refused if a wipe has come between."},
    });
}

inline constexpr Layout layout {
    .name = "polymul",
    .base_address = 0x04050000,
    .interrupt_source = 69,
    .identity = 0x4c554d50,
    .version = 1,
    .argument_count = 23,
    .registers = table::registers,
    .description = "Polynomial products modulo any q up to 65536, with sampling, rounding and packing.",
};

}  // namespace pqvp::regs::polymul
