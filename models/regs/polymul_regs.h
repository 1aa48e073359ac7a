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
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}}, {"abort", {1, 1}, {}}, {"zeroize", {2, 1}, {}}, {"acknowledge", {3, 1}, {}}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}}, {"done", {1, 1}, {}}, {"overrun", {2, 1}, {}}, {"failed", {3, 1}, {}}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names}});
    inline constexpr auto format_fields = std::to_array<NamedField>({{"value", {0, 32}, format_names}});
    inline constexpr auto ring_fields = std::to_array<NamedField>({{"value", {0, 32}, ring_names}});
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
        {"modulus", 0x44, Access::read_write, {}},
        {"count", 0x48, Access::read_write, {}},
        {"destination", 0x4c, Access::read_write, {}},
        {"source", 0x50, Access::read_write, {}},
        {"source_modulus", 0x54, Access::read_write, {}},
        {"scale", 0x58, Access::read_write, {}},
        {"offset", 0x5c, Access::read_write, {}},
        {"add", 0x60, Access::read_write, {}},
        {"addend", 0x64, Access::read_write, {}},
        {"format", 0x68, Access::read_write, format_fields},
        {"width", 0x6c, Access::read_write, {}},
        {"gain", 0x70, Access::read_write, {}},
        {"bias", 0x74, Access::read_write, {}},
        {"shift", 0x78, Access::read_write, {}},
        {"operand", 0x7c, Access::read_write, {}},
        {"ring", 0x80, Access::read_write, ring_fields},
        {"degree", 0x84, Access::read_write, {}},
        {"terms", 0x88, Access::read_write, {}},
        {"draws", 0x8c, Access::read_write, {}},
        {"divisor", 0x90, Access::read_write, {}},
        {"weight", 0x94, Access::read_write, {}},
        {"resume", 0x98, Access::read_write, {}},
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
};

}  // namespace pqvp::regs::polymul
