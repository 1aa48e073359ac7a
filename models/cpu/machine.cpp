#include "models/cpu/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/interruption.h"

namespace pqvp::models {
namespace {

constexpr std::uint32_t wfi_length = 4;

std::string describe_unhandled(const Trap& trap) {
    std::string detail;
    if (trap.cause == Cause::illegal_instruction) {
        detail = fmt::format(" {:#010x}", trap.value);
    } else if (trap.cause <= Cause::store_fault && trap.cause != Cause::breakpoint) {
        detail = fmt::format(" on address {:#010x}", trap.value);
    }
    return fmt::format("trap with no handler: {}{} (cause {}) at pc {:#010x}",
                       to_string(trap.cause), detail, static_cast<std::uint32_t>(trap.cause) & 0xff,
                       trap.pc);
}

std::optional<FlowEvent::Kind> flow_of(const Step& step, const Hooks& hooks, bool asleep) {
    using enum FlowEvent::Kind;
    if (step.trap) {
        return trap;
    }
    if (step.instruction.op == Op::mret) {
        return trap_return;
    }
    return asleep ? sleep : hooks.flow_of_jump(step.instruction, step.pc);
}

}  // namespace

Parameters cpu_parameters() {
    return {"cpu",
            {{.name = "multiplier_bits",
              .value = 32,
              .min = 1,
              .max = 32,
              .description = "Bits of an operand that the multiplier takes in one cycle",
              .power_of_two = true}}};
}

Machine::Machine(SystemPort& system_port, Agenda& soc_agenda, DataPort& shared_port,
                 RunControl& run_control, CpuConfig cpu_config)
    : hart{.pc = cpu_config.entry & ~1U, .cycle = Timing::reset},
      config{std::move(cpu_config)},
      timing{config.parameters},
      port{system_port},
      agenda{soc_agenda},
      data_port{shared_port},
      control{run_control},
      memory{system_port, config.memories} {
    data_port.on_dma_write = [this](std::uint32_t address, std::uint32_t size) {
        memory.invalidate_code(address, size);
    };
}

Machine::~Machine() {
    data_port.on_dma_write = nullptr;
}

Cycle Machine::next_chance_to_wake(Cycle now) {
    const Cycle next = std::min({std::min(agenda.next_due(), never - 1) + 1,
                                 interrupts.next_change(), control.reset_due()});
    const bool can_end = hart.mie != 0 || control.may_end_sleep || control.reset_due() != never;
    if (can_end && next < end_of_time) {
        return std::max(std::min(next, config.max_cycles), now + 1);
    }
    if (const auto verdict = interruption()) {
        control.finish(*verdict);
    } else if (!control.halted()) {
        report_endless_sleep();
    }
    return now;
}

void Machine::report_endless_sleep() {
    control.finish(
        {.status = Status::crash,
         .message = fmt::format(
             "wfi at pc {:#010x} with nothing to wake it: {}", hart.pc - wfi_length,
             hart.mie == 0 ? "mie enables no interrupt" : "no device has anything left to do")});
}

void Machine::restart(const Hart& at_power_on, Cycle first) {
    if (hart.asleep) {
        report_wake();
    }
    const Hart before = std::exchange(hart, at_power_on);
    hart.x = {};
    hart.x[reg::a1] = at_power_on.x[reg::a1];
    hart.cycle += first;
    hart.retired = before.retired;
    hart.minstret_offset = -before.retired;
    hart.lowest_sp = before.lowest_sp;
    hart.lowest_stack_origin = before.lowest_stack_origin;
    hart.highest_stack_origin = before.highest_stack_origin;
    hart.mip = interrupts.levels_at(first);
    hooks.report(
        {.kind = FlowEvent::Kind::reset, .from = before.pc, .to = hart.pc, .cycle = hart.cycle});
}

void Machine::take_trap(const Trap& trap) {
    const std::uint32_t handler = hart.handler_of(trap.cause);
    // A handler whose first instruction traps would do so forever.
    const bool traps_again = handler == trap.pc && !is_interrupt(trap.cause);
    if (!hart.mtvec_was_written || !memory.is_memory(handler, 2) || traps_again) {
        fatal_trap = trap;
        control.finish({.status = Status::crash, .message = describe_unhandled(trap)});
        return;
    }
    hart.enter_trap(trap);
    hart.cycle += Timing::issue + Timing::refetch;
}

std::optional<std::uint32_t> Machine::read_csr(unsigned number) const {
    if ((number == csr::time || number == csr::timeh) && hooks.time) {
        return csr::half_of(hooks.time(hart.cycle), number);
    }
    return hart.read_csr(number);
}

void Machine::report_to_instruments(const Step& step) {
    if (hooks.on_operands && !step.trap) {
        const Operands operands{&step.instruction, step.pc, step.rs1_value, step.rs2_value};
        hooks.on_operands({&operands, 1});
    }
    if (hooks.count_executions && !step.trap) {
        ++executions[step.pc];
        if (step.instruction.rd == reg::sp && step.rd_value != 0) {
            hart.lowest_sp = std::min(hart.lowest_sp, step.rd_value);
        }
    }
    if (hooks.on_flow.empty()) {
        return;
    }
    if (const auto kind = flow_of(step, hooks, hart.asleep); kind && !fatal_trap) {
        hooks.report({.kind = *kind, .from = step.pc, .to = step.next_pc, .cycle = hart.cycle});
    }
}

void Machine::report_wake() const {
    hooks.report({.kind = FlowEvent::Kind::wake,
                  .from = hart.pc - wfi_length,
                  .to = hart.pc,
                  .cycle = hart.cycle});
}

}  // namespace pqvp::models
