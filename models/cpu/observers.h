#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "models/common/address_range.h"
#include "models/common/cycle.h"
#include "models/cpu/instruction.h"
#include "models/cpu/trap.h"

namespace pqvp::models {

/// A data access. An AMO both reads and writes.
struct MemoryAccess {
    std::uint32_t address = 0;
    unsigned size = 0;
    bool reads = false;
    bool writes = false;
    std::uint32_t loaded = 0;  ///< Zero-extended. Not known yet when a Watch is called.
    std::uint32_t stored = 0;  ///< When a Watch is called for an AMO, its operand.

    bool operator==(const MemoryAccess&) const = default;
};

/// Addresses, of memory or of a device, whose accesses by the CPU are reported before they happen.
struct Watch {
    enum class Action { proceed, pause_before };

    AddressRange range;
    bool on_read = false;
    bool on_write = false;
    /// May not add or remove watches.
    std::function<Action(const MemoryAccess&)> notify;
};

/// One instruction that ran or trapped, or one interrupt, which has only `pc` and `trap`.
struct Step {
    Cycle cycle = 0;  ///< In which it issued.
    std::uint32_t pc = 0;
    std::uint32_t next_pc = 0;
    Instruction instruction;
    std::uint32_t rs1_value = 0;
    std::uint32_t rs2_value = 0;
    std::uint32_t rd_value = 0;
    std::optional<MemoryAccess> access;
    std::optional<Trap> trap;
};

/// What went into an instruction that retired.
struct Operands {
    const Instruction* instruction = nullptr;
    std::uint32_t pc = 0;
    std::uint32_t rs1_value = 0;
    std::uint32_t rs2_value = 0;
};

/// Each fetch of an instruction is one or the other. It misses if it waits for a line.
struct CacheCounts {
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;

    CacheCounts& operator+=(const CacheCounts& more) {
        hits += more.hits;
        misses += more.misses;
        return *this;
    }
};

/// A change in the call stack, or in whether the hart runs.
struct FlowEvent {
    enum class Kind {
        call,
        tail_call,  ///< A jump that does not link. An indirect one may also stay in its function.
        return_,
        trap,
        trap_return,
        sleep,
        wake,
        reset
    };

    Kind kind = Kind::call;
    std::uint32_t from = 0;  ///< The instruction's address.
    std::uint32_t to = 0;
    Cycle cycle = 0;  ///< In which the instruction at `to` can issue.
};

}  // namespace pqvp::models
