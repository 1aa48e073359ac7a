#pragma once

#include <array>
#include <cstdint>

#include "models/common/cycle.h"
#include "models/cpu/observers.h"

/// What translated code and the code around it agree on.
namespace pqvp::models::jit {

class DeviceCalls;

using Code = const std::uint8_t*;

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

/// Why translated code returned.
enum class Exit : std::uint32_t {
    no_code,        ///< It knows of no translation for `pc`.
    out_of_budget,  ///< The block at `pc` might pass the next event.
    not_plain       ///< The check of the access at `pc` failed, for `address`.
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
    std::uint32_t pc = 0;
    std::uint32_t address = 0;
    Exit exit = Exit::no_code;
};

/// The code for recently used addresses, direct-mapped. Indirect jumps look here themselves.
class JumpTable {
public:
    static constexpr std::size_t size = 4096;

    struct Slot {
        std::uint32_t pc = 1;  ///< No instruction has an odd address.
        Code code = nullptr;
    };

    Slot& operator[](std::uint32_t pc) { return slots_[pc / 2 % size]; }
    [[nodiscard]] const Slot* data() const { return slots_.data(); }
    void clear() { slots_.fill({}); }

private:
    std::array<Slot, size> slots_;
};

/// The way into translated code, and the ways out.
struct Gates {
    void (*enter)(Visit* visit, Code code) = nullptr;
    std::array<Code, 3> exits{};
    Code call_device = nullptr;

    [[nodiscard]] Code exit(Exit reason) const { return exits[static_cast<unsigned>(reason)]; }
};

}  // namespace pqvp::models::jit
