#pragma once

#include <array>
#include <cstdint>

#include "models/common/cycle.h"
#include "models/cpu/observers.h"
#include "models/cpu/timing.h"

/// What translated code and the code around it agree on.
namespace pqvp::models::jit {

class DeviceCalls;

/// What a Backend has made of a block.
using Code = const void*;

/// Cycles and instructions in one register, so that a block pays for both with one subtraction.
/// The cycles that are left sit above a count of instructions that runs down from all ones.
struct Budget {
    static constexpr unsigned shift = 20;
    static constexpr Cycles max_cycles = (Cycles{1} << shift) - 1;

    static constexpr std::int64_t cost(Cycles cycles, std::uint64_t instructions) {
        return static_cast<std::int64_t>((cycles << shift) + instructions);
    }
    static constexpr std::int64_t of(Cycles cycles) { return cost(cycles, max_cycles); }
    static constexpr Cycles cycles_in(std::int64_t cost) { return cost >> shift; }
    static constexpr std::uint64_t instructions_in(std::int64_t cost) { return cost & max_cycles; }
};

/// Where a block begins: an address, and all else that its translation depends on.
class Origin {
public:
    Origin() = default;
    Origin(std::uint32_t pc, Pipeline pipeline, std::uint32_t execute_rights)
        : bits{pc | std::uint64_t{pipeline.bits() | execute_rights << Pipeline::width} << 32} {}

    [[nodiscard]] std::uint32_t pc() const { return static_cast<std::uint32_t>(bits); }
    [[nodiscard]] std::uint32_t context() const { return static_cast<std::uint32_t>(bits >> 32); }
    [[nodiscard]] Pipeline pipeline() const { return Pipeline::from_bits(context()); }
    [[nodiscard]] std::uint32_t execute_rights() const {
        return (context() & ~warm_bit) >> Pipeline::width;
    }

    /// The same place for a loop that has just gone round, and so need not look at the cache.
    [[nodiscard]] Origin warmed() const {
        Origin warm = *this;
        warm.bits |= std::uint64_t{warm_bit} << 32;
        return warm;
    }
    [[nodiscard]] bool is_warm() const { return (context() & warm_bit) != 0; }

    /// Another place in the same code.
    [[nodiscard]] Origin moved_to(std::uint32_t address, Pipeline there = {}) const {
        return {address, there, execute_rights()};
    }

    std::uint64_t bits = 1;  ///< No instruction has an odd address.

private:
    static constexpr std::uint32_t warm_bit = 1U << 31;
};

/// A function that translated code may call. It must not look at the guest's registers.
using Helper = std::int64_t (*)(std::uint64_t, std::uint64_t, std::uint64_t) noexcept;

/// Why translated code returned.
enum class Exit : std::uint32_t {
    no_code,        ///< It knows of no translation for `next`.
    out_of_budget,  ///< The block at `next` might pass the next event.
    not_plain       ///< That instruction is for the interpreter, as an access to `address` may be.
};

/// Where the next entries of the Logs go.
struct LogCursors {
    Operands* operands = nullptr;
    FlowEvent* flows = nullptr;  ///< In place of its cycle, each has the budget that was left.
};

/// The arguments and results of one visit to translated code.
struct Visit {
    std::uint32_t* registers = nullptr;
    const std::uint8_t* granule_flags = nullptr;
    std::uintptr_t host_offset = 0;
    DeviceCalls* device_calls = nullptr;
    LogCursors logs;
    std::int64_t budget = 0;
    Origin next;
    std::uint32_t address = 0;
    Exit exit = Exit::no_code;
};

/// The code for recently used addresses, direct-mapped. Indirect jumps look here themselves.
class JumpTable {
public:
    static constexpr std::size_t size = 4096;

    struct Slot {
        Origin origin;
        Code code = nullptr;
    };

    /// What a context adds to the index.
    static constexpr std::uint32_t spread(std::uint32_t context) {
        return context * 0x9e37'79b1U >> 20;
    }

    /// Null if it is not here.
    [[nodiscard]] Code find(Origin origin) const {
        const Slot& slot = slots_[index_of(origin)];
        return slot.origin.bits == origin.bits ? slot.code : nullptr;
    }
    void add(Origin origin, Code code) { slots_[index_of(origin)] = {origin, code}; }

    [[nodiscard]] const Slot* data() const { return slots_.data(); }
    void clear() { slots_.fill({}); }

private:
    static std::size_t index_of(Origin origin) {
        return (origin.pc() / 2 + spread(origin.context())) % size;
    }

    std::array<Slot, size> slots_;
};

/// The way into translated code, and the ways out.
struct Gates {
    void (*enter)(Visit* visit, Code code) = nullptr;
    std::array<Code, 3> exits{};
    Code call_helper = nullptr;

    [[nodiscard]] Code exit(Exit reason) const { return exits[static_cast<unsigned>(reason)]; }
};

}  // namespace pqvp::models::jit
