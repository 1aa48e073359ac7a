#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "models/cpu/semantics.h"

namespace pqvp::cosim {

/// An instruction that a core has retired, as a message names it.
struct Retired {
    std::uint64_t ordinal = 0;  ///< From 1. Code that runs before the firmware has 0.
    std::uint32_t bits = 0;
    std::uint32_t pc = 0;
    Cycle cycle = 0;

    [[nodiscard]] std::string to_string() const {
        return fmt::format("{} ({}) at pc {:#010x}, cycle {}",
                           ordinal != 0 ? fmt::format("instruction {}", ordinal) : "the boot code",
                           disassemble(models::decode(bits), pc), pc, cycle);
    }
};

/// Ends a run at the first difference between a core and the interpreter.
class Differences {
public:
    explicit Differences(models::RunControl& control) : control_{control} {}

    [[nodiscard]] bool any() const { return any_; }

    /// The store that ends a run reaches its device before it retires, and may yet be wrong.
    void report(const std::string& message) {
        const Verdict verdict{.status = Status::fail, .message = "cpu: " + message};
        any_ = true;
        control_.finish(verdict);
        control_.overturn_pass(verdict);
    }

private:
    models::RunControl& control_;
    bool any_ = false;
};

/// Lockstep, for any core: one record of the RISC-V Formal Interface (RVFI), played on the
/// machine's own hart. So the hooks and the crash verdicts work with RTL as they do without.
///
/// `Core` derives from it, and knows what the hart cannot. It is the `Outside` of
/// semantics::Execution, and also has:
///
///     Outcome execute();         // Runs the instruction, or traps before it.
///     void compare_access();     // Of an instruction that has not trapped.
///     void conclude(Outcome);    // Takes any trap, and sets the hart's cycle.
///     std::string describe_stray_trap();
template <typename Core, typename Record>
class Replay {
public:
    using Word = std::uint32_t;

    void run() {
        expect("the pc", rtl_.pc_rdata, hart_.pc);
        if (differences_.any()) {
            return;
        }
        Core& core = static_cast<Core&>(*this);
        const models::semantics::Outcome outcome = core.execute();
        compare_trap();
        if (!step_.trap) {
            compare_registers();
            core.compare_access();
        }
        if (!differences_.any()) {
            core.conclude(outcome);
        }
    }

    void trap(const models::Trap& trap) { step_.trap = trap; }

protected:
    Replay(models::Machine& machine, const Record& record, Differences& differences,
           std::uint64_t ordinal)
        : machine_{machine},
          hart_{machine.hart},
          rtl_{record},
          differences_{differences},
          ordinal_{ordinal} {}

    [[nodiscard]] Retired retired() const { return {ordinal_, rtl_.insn, step_.pc, step_.cycle}; }

    void announce(const models::MemoryAccess& access) {
        if (machine_.memory.announce(access) == models::Watch::Action::pause_before) {
            machine_.control.pause();  // As near to it as the RTL can be stopped.
        }
    }

    void expect(std::string_view what, Word rtl, Word model) {
        if (rtl != model) [[unlikely]] {
            differ(fmt::format("{} is {:#010x} in the RTL, but {:#010x} in the interpreter", what,
                               rtl, model));
        }
    }

    void differ(const std::string& difference) {
        differences_.report(fmt::format("{}: {}", retired().to_string(), difference));
    }

    void report_step() {
        if (machine_.is_observed()) {
            step_.next_pc = hart_.pc;
            machine_.report(step_);
        }
    }

    models::Machine& machine_;
    models::Hart& hart_;
    const Record& rtl_;
    Differences& differences_;
    std::uint64_t ordinal_;
    models::Step step_{.cycle = hart_.cycle, .pc = hart_.pc};

private:
    void compare_trap() {
        if (step_.trap && !rtl_.trap) {
            differ(fmt::format("the RTL does not trap, but the interpreter does ({})",
                               to_string(step_.trap->cause)));
        } else if (!step_.trap && rtl_.trap) {
            differ(static_cast<Core&>(*this).describe_stray_trap());
        }
    }

    void compare_registers() {
        expect("the first operand", rtl_.rs1_rdata, step_.rs1_value);
        expect("the second operand", rtl_.rs2_rdata, step_.rs2_value);
        expect("the destination register", rtl_.rd_addr, step_.instruction.rd);
        expect("the result", rtl_.rd_wdata, step_.rd_value);
    }
};

}  // namespace pqvp::cosim
