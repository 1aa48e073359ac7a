#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "models/cpu/observers.h"

namespace pqvp::models {

/// What the hart asks of the platform and tells its tools. One that is not set costs nothing.
struct Hooks {
    /// The `time` CSR in a given cycle. Without it, reading that CSR is an illegal instruction.
    std::function<std::uint64_t(Cycle now)> time;

    /// Resets the rest of the SoC at the edge of `now`, and gives the first cycle after that.
    /// Without it, a request for a reset ends the run.
    std::function<Cycle(Cycle now)> reset;

    /// Each `slti x0, rs1, code`, with the value of rs1 and the cycle in which it issues.
    std::vector<std::function<void(std::uint32_t code, std::uint32_t value, Cycle now)>> on_mark;

    /// Before the trap for an illegal instruction, with its bits.
    std::function<void(std::uint32_t bits)> on_illegal_instruction;

    /// Offered each `ebreak`, for semihosting. If it gives a value, that goes to a0 and the
    /// instruction retires in one cycle; if not, it traps.
    std::function<std::optional<std::uint32_t>()> on_ebreak;

    /// Each time that the hart has met the kernel, which is at least once in a million cycles that
    /// it is awake. The place to show progress, or to pause for a debugger.
    std::function<void()> on_quantum;

    /// After each instruction and interrupt. With any of these, all code is interpreted.
    std::vector<std::function<void(const Step&)>> on_step;

    // With the next two, code is still translated, and reports late: the hart may be further on,
    // though nothing but plain memory has seen that yet.

    /// Each instruction that has retired, in order.
    std::function<void(std::span<const Operands>)> on_operands;

    /// Each call, return, trap and sleep.
    std::vector<std::function<void(const FlowEvent&)>> on_flow;

    /// Makes a direct jump a `tail_call` for on_flow. It may be asked only once for each jump.
    std::function<bool(std::uint32_t from, std::uint32_t to)> leaves_function;

    /// What on_flow hears of this instruction, if it is a `jal` or a `jalr`.
    [[nodiscard]] std::optional<FlowEvent::Kind> flow_of_jump(const Instruction& instruction,
                                                              std::uint32_t pc) const;

    void report(const FlowEvent& event) const {
        for (const auto& observer : on_flow) {
            observer(event);
        }
    }

    /// Keeps Cpu::execution_counts() and Hart::lowest_sp.
    bool count_executions = false;

    /// Whether translated code has to do more than compute.
    [[nodiscard]] bool instrument_code() const {
        return count_executions || !on_flow.empty() || on_operands;
    }
};

}  // namespace pqvp::models
