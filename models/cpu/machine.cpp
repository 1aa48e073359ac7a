#include "models/cpu/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/interruption.h"

namespace pqvp::models {
namespace {

constexpr std::uint32_t wfi_length = 4;

bool pmp_refuses(const Trap& trap, const Hart& hart) {
    const AddressRange byte{trap.value, 1};
    switch (trap.cause) {
        case Cause::fetch_fault: return !hart.pmp.allows(byte, Pmp::execute, hart.mode);
        case Cause::load_fault: return !hart.pmp.allows(byte, Pmp::read, hart.data_mode());
        case Cause::store_fault: return !hart.pmp.allows(byte, Pmp::write, hart.data_mode());
        default: return false;
    }
}

std::string describe_unhandled(const Trap& trap, const Hart& hart) {
    std::string detail;
    std::string reason;
    if (trap.cause == Cause::illegal_instruction) {
        detail = fmt::format(" {:#010x}", trap.value);
        if (const auto extension = missing_extension(trap.value, hart.isa)) {
            reason = fmt::format("; it needs the extension {}, which the hart lacks", *extension);
        }
    } else if (trap.cause <= Cause::store_fault && trap.cause != Cause::breakpoint) {
        detail = fmt::format(" on address {:#010x}", trap.value);
        reason = pmp_refuses(trap, hart) ? "; the PMP forbids it" : "";
    }
    return fmt::format("trap with no handler: {}{} (cause {}) at pc {:#010x}{}{}",
                       to_string(trap.cause), detail, static_cast<std::uint32_t>(trap.cause) & 0xff,
                       trap.pc, hart.mode == Mode::user ? " in user mode" : "", reason);
}

Isa isa_of(const CpuConfig& config) {
    const Isa unusable = config.seed_address == 0 ? Isa::of({Extension::zkr}) : Isa{};
    return {config.parameters.get("isa") & ~unusable.bits};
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
            {{"isa", Isa::all().bits, 0, Isa::all().bits, "The extensions, as in rv32imc_zba_zbb"},
             {.name = "multiplier_bits",
              .value = 32,
              .min = 1,
              .max = 32,
              .description = "Bits of an operand that the multiplier takes in one cycle",
              .power_of_two = true},
             {"pmp_entries", Pmp::most_entries, 0, Pmp::most_entries, "Entries of the PMP"},
             {"icache_bytes", 0, 0, 0x1'0000, "Of the instruction cache: 0, or a power of two"},
             {"icache_line_bytes", 16, 8, 256, "Of each of its lines", true},
             {"icache_ways", 2, 1, 8, "Lines in each of its sets", true}}};
}

Machine::Machine(SystemPort& system_port, Agenda& soc_agenda, DataPort& shared_port,
                 RunControl& run_control, CpuConfig cpu_config)
    : hart{.pc = cpu_config.entry & ~1U,
           .isa = isa_of(cpu_config),
           .cycle = cpu_config.core.reset,
           .pmp = Pmp{cpu_config.parameters.get("pmp_entries")}},
      config{std::move(cpu_config)},
      timing{config.core, config.parameters},
      port{system_port},
      agenda{soc_agenda},
      data_port{shared_port},
      control{run_control},
      memory{system_port, config.memories} {
    follow_pmp();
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
    follow_pmp();
    icache.invalidate();
    hooks.report(
        {.kind = FlowEvent::Kind::reset, .from = before.pc, .to = hart.pc, .cycle = hart.cycle});
}

void Machine::await(const Instruction& instruction, Cycle not_before) {
    if (has_awaited()) {
        return;
    }
    hart.cycle += stall(hart.pipeline, hart.pc, instruction);
    if (const Cycles penalty = icache.exists() ? miss_penalty(hart.pc) : 0; penalty != 0) {
        hart.cycle += penalty;
        count_miss(hart.pc);
        for (const std::uint32_t line : {icache.line_of(hart.pc), icache.line_of(hart.pc + 2)}) {
            if (!icache.holds(line)) {
                icache.fill(line);
            }
        }
    }
    awaited_cycle = hart.cycle = std::max(hart.cycle, not_before);
    awaited_pc = hart.pc;
}

Cycles Machine::stall(Pipeline& pipeline, std::uint32_t pc, const Instruction& instruction) {
    const Cycles fetch_wait = icache.exists() ? 0 : memory.wait_at(pc, false);
    return timing.stall(pipeline, pc, instruction, fetch_wait, plain_wait(instruction.op));
}

// A fetch reads four bytes, whatever the instruction's length.
Cycles Machine::miss_penalty(std::uint32_t pc) {
    const std::uint32_t first = icache.line_of(pc);
    const std::uint32_t last = icache.line_of(pc + 2);
    return (icache.holds(first) ? 0 : fill_time(first)) +
           (last == first || icache.holds(last) ? 0 : fill_time(last));
}

// A line comes word by word, and takes one more cycle to be written.
Cycles Machine::fill_time(std::uint32_t line) {
    return icache.line_bytes() / 4 * (1 + memory.wait_at(line, false)) + 1;
}

void Machine::count_miss(std::uint32_t pc) {
    ++fetches.misses;
    if (hooks.count_executions) {
        ++fetches_at[pc].misses;
    }
}

void Machine::take_trap(const Trap& trap) {
    if (trap.cause == Cause::illegal_instruction && hooks.on_illegal_instruction) {
        hooks.on_illegal_instruction(trap.value);
    }
    ++fetches.traps;
    if (hooks.count_executions) {
        ++fetches_at[trap.pc].traps;
    }
    const std::uint32_t handler = hart.handler_of(trap.cause);
    // A handler whose first instruction traps would do so forever.
    const bool traps_again =
        handler == trap.pc && !is_interrupt(trap.cause) && hart.mode == Mode::machine;
    if (!hart.mtvec_was_written || !memory.is_memory(handler, 2) || traps_again) {
        fatal_trap = trap;
        control.finish({.status = Status::crash, .message = describe_unhandled(trap, hart)});
        return;
    }
    hart.enter_trap(trap);
    hart.cycle += timing.core[InstructionKind::trap];
    follow_mode();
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
