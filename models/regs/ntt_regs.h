// Generated from rtl/ntt/ntt.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/accelerator_regs.h"

namespace pqvp::regs::ntt {

enum class Error : std::uint32_t {
    none = 0,
    aborted = 1,
    bad_opcode = 2,
    bad_argument = 3,
    bad_state = 4,
    starved = 16,
};

enum class Opcode : std::uint32_t {
    forward_ntt = 0,
    inverse_ntt = 1,
    add = 2,
    subtract = 3,
    multiply = 4,
    multiply_add = 5,
    multiply_subtract = 6,
    unpack = 7,
    unpack_centered = 8,
    unpack_t1 = 9,
    decompress = 10,
    sample_binomial = 11,
    sample_uniform = 12,
    sample_bounded = 13,
    pack = 14,
    pack_centered = 15,
    pack_t1 = 16,
    pack_t0 = 17,
    compress = 18,
    high_bits = 19,
    make_hint = 20,
    use_hint = 21,
    check_norm = 22,
    check_low_norm = 23,
    check_compressed = 24,
    unpack_checked = 25,
    batch = 26,
};

enum class Ring : std::uint32_t {
    kem = 0,
    dsa = 1,
};

struct Arguments {
    Opcode opcode{};
    Ring ring{};
    std::uint32_t destination{};
    std::uint32_t a{};
    std::uint32_t b{};
    std::uint32_t c{};
    std::uint32_t bits{};
    std::uint32_t bound{};
    std::uint32_t length{};
    std::uint32_t resume{};
};

namespace offset {
    inline constexpr std::uint32_t opcode = 0x40;
    inline constexpr std::uint32_t ring = 0x44;
    inline constexpr std::uint32_t destination = 0x48;
    inline constexpr std::uint32_t a = 0x4c;
    inline constexpr std::uint32_t b = 0x50;
    inline constexpr std::uint32_t c = 0x54;
    inline constexpr std::uint32_t bits = 0x58;
    inline constexpr std::uint32_t bound = 0x5c;
    inline constexpr std::uint32_t length = 0x60;
    inline constexpr std::uint32_t resume = 0x64;
}

namespace table {
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"aborted", 1}, {"bad_opcode", 2}, {"bad_argument", 3}, {"bad_state", 4}, {"starved", 16}});
    inline constexpr auto opcode_names = std::to_array<Enumerator>({{"forward_ntt", 0}, {"inverse_ntt", 1}, {"add", 2}, {"subtract", 3}, {"multiply", 4}, {"multiply_add", 5}, {"multiply_subtract", 6}, {"unpack", 7}, {"unpack_centered", 8}, {"unpack_t1", 9}, {"decompress", 10}, {"sample_binomial", 11}, {"sample_uniform", 12}, {"sample_bounded", 13}, {"pack", 14}, {"pack_centered", 15}, {"pack_t1", 16}, {"pack_t0", 17}, {"compress", 18}, {"high_bits", 19}, {"make_hint", 20}, {"use_hint", 21}, {"check_norm", 22}, {"check_low_norm", 23}, {"check_compressed", 24}, {"unpack_checked", 25}, {"batch", 26}});
    inline constexpr auto ring_names = std::to_array<Enumerator>({{"kem", 0}, {"dsa", 1}});
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}, "Latch the arguments and run the command."}, {"abort", {1, 1}, {}, "End the command, and wipe the block's state."}, {"zeroize", {2, 1}, {}, "Wipe the block's state."}, {"acknowledge", {3, 1}, {}, "Clear `done` and `overrun`."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}, "A command or a wipe is running."}, {"done", {1, 1}, {}, "A command has ended and is not yet acknowledged."}, {"overrun", {2, 1}, {}, "A start came while the block was busy, and was ignored."}, {"failed", {3, 1}, {}, "`error` is not `none`."}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}, "The line follows `status.done`."}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names, ""}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names, ""}});
    inline constexpr auto ring_fields = std::to_array<NamedField>({{"value", {0, 32}, ring_names, ""}});
    inline constexpr auto registers = std::to_array<Register>({
        {"id", 0x00, Access::read, {}, 1, 4, 0x0, "Four letters that name the block, the first in the lowest byte."},
        {"version", 0x04, Access::read, {}, 1, 4, 0x0, "The version of the block's register map."},
        {"params", 0x08, Access::read, {}, 1, 4, 0x0, "The butterflies in bits 7:0, and the slots in bits 15:8."},
        {"control", 0x0c, Access::write, control_fields, 1, 4, 0x0, "Each bit acts when it is written as 1. Reads as 0."},
        {"status", 0x10, Access::read, status_fields, 1, 4, 0x0, "What the block is doing."},
        {"irq_enable", 0x14, Access::read_write, irq_enable_fields, 1, 4, 0x0, "What raises the interrupt line."},
        {"error", 0x18, Access::read, error_fields, 1, 4, 0x0, "How the last command ended."},
        {"busy_cycles", 0x1c, Access::read, {}, 1, 4, 0x0, "The cycles of the last command, from start to done, stalls included."},
        {"opcode", 0x40, Access::read_write, opcode_fields, 1, 4, 0x0, ""},
        {"ring", 0x44, Access::read_write, ring_fields, 1, 4, 0x0, ""},
        {"destination", 0x48, Access::read_write, {}, 1, 4, 0x0, "The slot to write. It may be one that is read."},
        {"a", 0x4c, Access::read_write, {}, 1, 4, 0x0, "The slot of the first operand."},
        {"b", 0x50, Access::read_write, {}, 1, 4, 0x0, "The slot of the second operand."},
        {"c", 0x54, Access::read_write, {}, 1, 4, 0x0, "The slot that a product is added to or taken from."},
        {"bits", 0x58, Access::read_write, {}, 1, 4, 0x0, "The width of a field. For decomposition, 4 means gamma2 = (q - 1) / 32, and 6 means (q - 1) / 88."},
        {"bound", 0x5c, Access::read_write, {}, 1, 4, 0x0, "An offset or a limit below q, or eta."},
        {"length", 0x60, Access::read_write, {}, 1, 4, 0x0, "A multiple of 8 bytes: up to 4096 that a rejection sampler takes, or up to 256 of instructions."},
        {"resume", 0x64, Access::read_write, {}, 1, 4, 0x0, "1 if a rejection sampler goes on where the command before it starved, else 0."},
    });
}

inline constexpr Layout layout {
    .name = "ntt",
    .base_address = 0x04070000,
    .interrupt_source = 71,
    .identity = 0x5054544e,
    .version = 2,
    .argument_count = 10,
    .registers = table::registers,
    .description = "Polynomial operations for ML-KEM and ML-DSA, over slots of 256 coefficients.",
};

}  // namespace pqvp::regs::ntt
