#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/cpu/jit/device_calls.h"
#include "models/cpu/machine.h"

namespace pqvp::models::jit {

/// One look at the granule table, on behalf of several accesses through the same register.
struct AccessCheck {
    std::uint32_t offset = 0;  ///< The lowest; the others lie within a granule's size of it.
    unsigned alignment = 1;
    std::uint8_t kind = AddressSpace::plain_loads;
};

/// A path through the code with one entry. It follows direct jumps, and goes on past forward
/// branches, which leave it when taken.
struct Block {
    /// So that the cost of a block fits in an immediate operand.
    static constexpr Cycles max_cycles = 1024;

    struct Entry {
        std::uint32_t pc = 0;
        Instruction instruction;
        Cycles cycles_before = 0;  ///< From the block's start.
        std::optional<AccessCheck> check;
        /// Is called if the check fails, which then serves this entry alone.
        std::unique_ptr<DeviceSite> device_site;
        std::optional<FlowEvent::Kind> flow;  ///< If it is logged as one.
    };

    std::vector<Entry> entries;
    Cycles cycles = 0;          ///< Of the longest way through.
    std::uint32_t next_pc = 0;  ///< Where the path goes on, unless the last entry leaves it.
    bool logs_operands = false;
    bool is_pointed_to = false;  ///< Its code needs its entries, which must outlive it.
};

/// The block that starts at `pc`. It stops short of all that only the interpreter does, so it may
/// be empty.
Block form_block(Machine& machine, std::uint32_t pc);

}  // namespace pqvp::models::jit
