// Generated from rtl/sha256/sha256.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/accelerator_regs.h"

namespace pqvp::regs::sha256 {

enum class Error : std::uint32_t {
    none = 0,
    aborted = 1,
    bad_opcode = 2,
    bad_argument = 3,
    bad_state = 4,
};

enum class Opcode : std::uint32_t {
    hash = 0,
    first = 1,
    middle = 2,
    last = 3,
    context = 8,
    chains = 9,
    secret_chains = 10,
    leaves = 11,
    parents = 12,
    climb = 13,
};

struct Arguments {
    Opcode opcode{};
    std::uint32_t input_length{};
    std::uint32_t output_length{};
    std::uint32_t walk{};
    std::uint32_t position{};
    std::uint32_t index{};
};

namespace offset {
    inline constexpr std::uint32_t opcode = 0x40;
    inline constexpr std::uint32_t input_length = 0x44;
    inline constexpr std::uint32_t output_length = 0x48;
    inline constexpr std::uint32_t walk = 0x4c;
    inline constexpr std::uint32_t position = 0x50;
    inline constexpr std::uint32_t index = 0x54;
}

namespace field {
    inline constexpr Field walk_count{0, 16};
    inline constexpr Field walk_steps{16, 8};
    inline constexpr Field walk_node_size{24, 6};
    inline constexpr Field walk_secret{30, 1};
    inline constexpr Field walk_lms{31, 1};
}

namespace table {
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"aborted", 1}, {"bad_opcode", 2}, {"bad_argument", 3}, {"bad_state", 4}});
    inline constexpr auto opcode_names = std::to_array<Enumerator>({{"hash", 0}, {"first", 1}, {"middle", 2}, {"last", 3}, {"context", 8}, {"chains", 9}, {"secret_chains", 10}, {"leaves", 11}, {"parents", 12}, {"climb", 13}});
    inline constexpr auto control_fields = std::to_array<NamedField>({{"start", {0, 1}, {}, "Latch the arguments and run the command."}, {"abort", {1, 1}, {}, "End the command, and wipe the block's state."}, {"zeroize", {2, 1}, {}, "Wipe the block's state."}, {"acknowledge", {3, 1}, {}, "Clear `done` and `overrun`."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 1}, {}, "A command or a wipe is running."}, {"done", {1, 1}, {}, "A command has ended and is not yet acknowledged."}, {"overrun", {2, 1}, {}, "A start came while the block was busy, and was ignored."}, {"failed", {3, 1}, {}, "`error` is not `none`."}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"done", {0, 1}, {}, "The line follows `status.done`."}});
    inline constexpr auto error_fields = std::to_array<NamedField>({{"code", {0, 8}, error_names, ""}});
    inline constexpr auto opcode_fields = std::to_array<NamedField>({{"value", {0, 32}, opcode_names, ""}});
    inline constexpr auto walk_fields = std::to_array<NamedField>({{"count", {0, 16}, {}, "The nodes to give, at least 1. For `climb`, the siblings to take."}, {"steps", {16, 8}, {}, "How often each node is hashed alone."}, {"node_size", {24, 6}, {}, "The bytes of a node, n: 24 or 32, and for SLH-DSA also 16."}, {"secret", {30, 1}, {}, "The context has a secret seed."}, {"lms", {31, 1}, {}, "The context is one of LMS, and not of SLH-DSA."}});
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
        {"input_length", 0x44, Access::read_write, {}, 1, 4, 0x0, "The bytes to take. A block has 64."},
        {"output_length", 0x48, Access::read_write, {}, 1, 4, 0x0, "For `hash` and `last`: the first 1 to 32 bytes of the digest to give."},
        {"walk", 0x4c, Access::read_write, walk_fields, 1, 4, 0x0, "For the signature commands. `context` reads the last three fields, and the others the first two."},
        {"position", 0x50, Access::read_write, {}, 1, 4, 0x0, "For the signature commands: the number of the first chain, or the height in a tree. Below 2^16."},
        {"index", 0x54, Access::read_write, {}, 1, 4, 0x0, "For the signature commands: the place in a chain, or the first node's index in its tree."},
    });
}

inline constexpr Layout layout {
    .name = "sha256",
    .base_address = 0x04010000,
    .interrupt_source = 65,
    .identity = 0x36353253,
    .version = 1,
    .argument_count = 6,
    .registers = table::registers,
    .description = "SHA-256, with its padding.",
};

}  // namespace pqvp::regs::sha256
