#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/cpu/jit/device_calls.h"
#include "models/cpu/jit/runtime.h"
#include "models/cpu/machine.h"

namespace pqvp::models::jit {

/// One look at the granule table, on behalf of several accesses that lie close together.
struct AccessCheck {
    std::uint32_t offset = 0;  ///< The lowest; the others lie within a granule's size of it.
    unsigned alignment = 1;
    std::uint8_t kind = AddressSpace::plain_loads;
};

/// A load or a store that has been seen to reach direct memory that is not plain, such as a ROM.
struct LoneAccess {
    AddressRange memory;
    std::uintptr_t host_offset = 0;
    std::int64_t extra_cost = 0;  ///< Beside that of plain memory; it may be negative.
};

struct CacheLine {
    std::uint32_t address = 0;
    Cycles fill_time = 0;
};

/// Where a branch leaves a block, and the cycles to there from the block's start.
struct Turn {
    Origin to;
    Cycles cycles = 0;
};

/// A path through the code with one entry. It follows direct jumps and the returns from its own
/// calls, goes on past forward branches, and takes a short loop several times.
struct Block {
    /// So that the cost of a block fits in an immediate operand.
    static constexpr Cycles max_cycles = 2047;

    struct Entry {
        std::uint32_t pc = 0;
        Instruction instruction;
        Pipeline pipeline;         ///< Before it.
        Cycles cycles_before = 0;  ///< From the block's start.
        Cycles issues_at = 0;      ///< The same with its stall.
        /// The lines of the instruction cache that it needs, and the entry before it did not.
        std::vector<CacheLine> new_lines;
        std::optional<AccessCheck> check;
        // One of these two may be tried if the check fails, which then serves this entry alone.
        std::unique_ptr<DeviceSite> device_site;
        std::optional<LoneAccess> lone_access;
        std::optional<FlowEvent::Kind> flow;  ///< If it is logged as one.
        /// The target of a branch or a return, if the path goes on there.
        std::optional<std::uint32_t> followed_to;
        Turn turn;  ///< Of a branch: its other way.

        [[nodiscard]] bool accesses_memory() const {
            return is_load(instruction.op) || is_store(instruction.op);
        }
        [[nodiscard]] bool has_second_try() const { return device_site || lone_access; }
        [[nodiscard]] bool jumps_indirectly() const {
            return instruction.op == Op::jalr && !followed_to;
        }
    };

    Machine& machine;
    Origin origin;
    std::vector<Entry> entries;
    Cycles cycles = 0;  ///< Of the longest way through.
    Cycles cycles_to_next = 0;
    Origin next;  ///< Where the path goes on, unless the last entry leaves it.
    /// It ends with a jump to its start, and the cache then holds all of its lines.
    bool loops_warm = false;
    bool logs_operands = false;
    bool is_pointed_to = false;  ///< Its code needs its entries, which must outlive it.
};

/// The block that starts at `origin`. It stops short of all that only the interpreter does, so it
/// may be empty.
Block form_block(Machine& machine, Origin origin);

/// Brings the new lines of `entry` into the instruction cache. Gives the budget that is left, or a
/// negative one, with no effect, if it is too small.
std::int64_t fetch(Machine& machine, const Block::Entry& entry, std::int64_t budget);

}  // namespace pqvp::models::jit
