#include "models/cpu/interpreter.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "models/cpu/device_access.h"
#include "models/cpu/semantics.h"

namespace pqvp::models {

using semantics::Outcome;
using semantics::Reply;
using semantics::Word;

namespace {

std::span<std::uint8_t> low_bytes(Word& word, unsigned size) {
    return {std::bit_cast<std::uint8_t*>(&word), size};
}

}  // namespace

/// Runs instructions against the SoC.
template <bool observed>
class Interpreter::Stepper {
public:
    explicit Stepper(Interpreter& owner)
        : owner_{owner}, machine_{owner.machine_}, hart_{machine_.hart}, memory_{machine_.memory} {}

    void run_to_jump(Cycle end, Cycles calm) {
        // As locals these stay in the host's registers; members would be loaded after each store.
        Machine& machine = machine_;
        const RunControl& control = machine.control;
        DecodeCache& decoded = owner_.decoded_;
        while (machine.hart.cycle < end) {
            if (machine.is_behind()) [[unlikely]] {
                machine.catch_up();
            }
            if (control.halted()) {
                return;
            }
            const Outcome outcome = step(machine, decoded);
            if (outcome != Outcome::next &&
                (outcome != Outcome::jumped || machine.hart.asleep ||
                 machine.agenda.next_due() >= machine.hart.cycle + calm)) {
                return;
            }
        }
    }

    Reply modify(Op amo, Word address, Word operand, Word& old) {
        MemoryAccess access{
            .address = address, .size = 4, .reads = true, .writes = true, .stored = operand};
        if (pauses_before(access)) {
            return Reply::paused;
        }
        const Cycle start = hart_.cycle;
        machine_.data_port.claim_for_cpu(start, 2 + memory_.wait_at(address, false));
        if (!memory_.access_memory(false, address, low_bytes(old, 4), hart_.cycle)) {
            return Reply::fault;
        }
        access.loaded = old;
        access.stored = semantics::amo_result(amo, old, operand);
        const bool ok =
            memory_.access_memory(true, address, low_bytes(access.stored, 4), hart_.cycle);
        machine_.data_port.claim_for_cpu(start, (ok ? 2 : 1) + hart_.cycle - start);
        return conclude(ok, access);
    }

    void trap(const Trap& trap) {
        if constexpr (observed) {
            step_.trap = trap;
        }
        machine_.take_trap(trap);
    }

private:
    /// The `Outside` of semantics::Execution. It is a local, so that `machine` stays in a register.
    struct Outside {
        Stepper& stepper;
        Machine& machine;

        [[gnu::always_inline]] Reply load(Word address, unsigned size, Word& value) {
            if (address % size != 0 ||
                !machine.memory.is_plain(address, AddressSpace::plain_loads)) {
                MemoryAccess access{.address = address, .size = size, .reads = true};
                const Reply reply = stepper.perform(access);
                value = access.loaded;
                return reply;
            }
            Word loaded = 0;
            std::memcpy(&loaded, machine.memory.host_pointer(address), size);
            use_main_memory(false);
            value = loaded;
            if constexpr (observed) {
                stepper.step_.access.emplace(address, size, true, false, loaded);
            }
            return Reply::ok;
        }

        [[gnu::always_inline]] Reply store(Word address, unsigned size, Word value) {
            if (address % size != 0 ||
                !machine.memory.is_plain(address, AddressSpace::plain_stores)) {
                MemoryAccess access{
                    .address = address, .size = size, .writes = true, .stored = value};
                return stepper.perform(access);
            }
            use_main_memory(true);
            std::memcpy(machine.memory.host_pointer(address), &value, size);
            if constexpr (observed) {
                stepper.step_.access.emplace(address, size, false, true, 0, value);
            }
            return Reply::ok;
        }

        [[gnu::always_inline]] Reply modify(Op amo, Word address, Word operand, Word& old) {
            return stepper.modify(amo, address, operand, old);
        }
        [[gnu::always_inline]] std::optional<Word> read_csr(unsigned number) {
            return machine.read_csr(number);
        }
        [[gnu::always_inline]] std::optional<Word> serve_ebreak() {
            return machine.hooks.on_ebreak ? machine.hooks.on_ebreak() : std::nullopt;
        }
        [[gnu::always_inline]] void trap(const Trap& trap) { stepper.trap(trap); }

        [[gnu::always_inline]] void use_main_memory(bool is_write) {
            const Cycles wait = machine.memory.main_wait(is_write);
            machine.data_port.claim_for_cpu(machine.hart.cycle, 1 + wait);
            machine.hart.cycle += wait;
        }
    };

    [[gnu::always_inline]] Outcome step(Machine& machine, DecodeCache& decoded) {
        if constexpr (observed) {
            // Field by field: copying a whole new Step takes longer than the instruction.
            step_.cycle = machine.hart.cycle;
            step_.pc = machine.hart.pc;
            step_.access.reset();
            step_.trap.reset();
            const Outcome outcome = attempt(machine, decoded);
            if (outcome != Outcome::paused) {
                step_.next_pc = machine.hart.pc;
                machine.report(step_);
            }
            return outcome;
        } else {
            return attempt(machine, decoded);
        }
    }

    /// A trap in the place of the instruction.
    Outcome trap_at_fetch(const Trap& cause) {
        if constexpr (observed) {
            step_ = {.cycle = step_.cycle, .pc = step_.pc};
        }
        trap(cause);
        return Outcome::trapped;
    }

    [[gnu::always_inline]] Outcome attempt(Machine& machine, DecodeCache& decoded) {
        const Word pc = machine.hart.pc;
        if (observed && !machine.breakpoints.empty() && machine.breakpoints.contains(pc) &&
            !machine.hart.takes_interrupt() && owner_.watch_pause_ != here() &&
            pause_once(owner_.breakpoint_pause_)) {
            return Outcome::paused;
        }
        Word bits = 0;
        if (!machine.memory.fetch_from_window(pc, bits)) [[unlikely]] {
            const std::optional<Word> fetched = owner_.fetch();
            if constexpr (observed) {
                step_.cycle = machine.hart.cycle;
            }
            if (!fetched && !machine.hart.takes_interrupt()) {
                return trap_at_fetch(machine_.fetch_fault());
            }
            bits = fetched.value_or(0);
        }
        if (machine.hart.takes_interrupt()) [[unlikely]] {
            return trap_at_fetch({.cause = hart_.interrupt_cause(), .pc = pc});
        }
        const Instruction& instruction = decoded.get(pc, bits);
        Outside outside{*this, machine};
        if constexpr (observed) {
            return semantics::execute_and_record(machine, outside, instruction, step_);
        } else {
            return semantics::Execution{machine, outside, instruction}.run();
        }
    }

    [[nodiscard]] Pause here() const { return {hart_.cycle, hart_.pc}; }

    bool pause_once(Pause& last) {
        if (std::exchange(last, here()) == here()) {
            return false;
        }
        machine_.control.pause();
        return true;
    }

    bool pauses_before(const MemoryAccess& access) {
        return owner_.watch_pause_ != here() &&
               memory_.announce(access) == Watch::Action::pause_before &&
               pause_once(owner_.watch_pause_);
    }

    /// Any load or store, with its watches and its wait.
    [[gnu::noinline]] Reply perform(MemoryAccess& access) {
        if (pauses_before(access)) {
            return Reply::paused;
        }
        const bool aligned = (access.address & (access.size - 1)) == 0;

        if (memory_.is_memory(access.address, access.size)) {
            return conclude(use_memory(access, aligned), access);
        }
        if (!aligned) {
            return Reply::fault;
        }
        machine_.odd_accesses.add(hart_.pc, access.address);
        ++machine_.odd_accesses.to_devices;
        Cycle now = hart_.cycle + Timing::issue;
        const RegisterReply reply =
            DeviceAccess{machine_.port, access.writes, access.address, access.size}.perform(
                access.stored, now);
        hart_.cycle += machine_.timing.device_wait(now - Timing::issue - hart_.cycle);
        access.loaded = access.writes ? 0 : reply.data;
        return conclude(reply.ok, access);
    }

    /// The hart has the data port until it is done. Each half of a misaligned access waits.
    bool use_memory(MemoryAccess& access, bool aligned) {
        const Cycle start = hart_.cycle;
        const Cycles second = aligned ? 0 : machine_.timing.core.misaligned;
        machine_.data_port.claim_for_cpu(start, 1 + second);
        const bool ok = memory_.access_memory(
            access.writes, access.address,
            low_bytes(access.writes ? access.stored : access.loaded, access.size), hart_.cycle);
        if (!ok && memory_.is_read_only(access.address)) {
            hart_.cycle += memory_.wait_at(access.address, false);  // To refuse takes as long.
        }
        if (!aligned) {
            hart_.cycle += second + (hart_.cycle - start);
        } else if (!memory_.is_plain(access.address, access.writes ? AddressSpace::plain_stores
                                                                   : AddressSpace::plain_loads)) {
            machine_.odd_accesses.add(hart_.pc, access.address);
        }
        machine_.data_port.claim_for_cpu(start, 1 + hart_.cycle - start);
        return ok;
    }

    Reply conclude(bool ok, const MemoryAccess& access) {
        if constexpr (observed) {
            step_.access = ok ? std::optional{access} : std::nullopt;
        }
        return ok ? Reply::ok : Reply::fault;
    }

    struct Nothing {};

    Interpreter& owner_;
    Machine& machine_;
    Hart& hart_;
    AddressSpace& memory_;
    std::conditional_t<observed, Step, Nothing> step_;
};

std::optional<Word> Interpreter::fetch() {
    AddressSpace& memory = machine_.memory;
    const Word pc = machine_.hart.pc;
    const bool is_cached = machine_.icache.exists();
    const bool is_direct = memory.is_direct(pc, 2);
    Cycle answered = machine_.hart.cycle;
    Word bits = 0;
    bool found = true;
    if (!is_direct && memory.is_memory(pc, 2) &&
        (machine_.has_awaited() || (is_cached && machine_.miss_penalty(pc) == 0))) {
        // The hart has it, and the memory sees no access.
        memory.peek(pc, low_bytes(bits, 2));
        if (memory.is_memory(pc + 2, 2)) {
            memory.peek(pc + 2, low_bytes(bits, 4).last(2));
        }
    } else {
        found = memory.fetch(pc, answered, bits);
    }
    const Instruction& instruction = decoded_.get(pc, bits);
    machine_.await(instruction, is_direct ? 0 : answered);
    if (machine_.is_behind()) {
        machine_.catch_up();
    }
    if (!is_cached && !machine_.timing.has_hazards()) {
        memory.move_fetch_window(pc);
    }
    return found && memory.is_executable(pc, 2) &&
                   (is_compressed(bits) || memory.is_executable(pc + 2, 2))
               ? std::optional{bits}
               : std::nullopt;
}

void Interpreter::run(Cycle end) {
    while (machine_.hart.cycle < end && !machine_.control.halted()) {
        run_to_jump(end);
    }
}

void Interpreter::step() {
    if (machine_.hart.asleep) {
        sleep(machine_.hart.cycle + 1);
    } else {
        run_to_jump(machine_.hart.cycle + 1);
    }
}

void Interpreter::run_to_jump(Cycle end, Cycles calm) {
    if (machine_.hart.asleep) {
        sleep(end);
    } else if (machine_.is_observed()) {
        Stepper<true>{*this}.run_to_jump(end, calm);
    } else {
        Stepper<false>{*this}.run_to_jump(end, calm);
    }
}

void Interpreter::sleep(Cycle end) {
    Hart& hart = machine_.hart;
    while (hart.cycle < end) {
        machine_.catch_up();
        if (machine_.control.halted()) {
            return;
        }
        if (hart.wakes()) {
            // The `wfi` leaves the execute stage in this cycle.
            hart.asleep = false;
            hart.cycle += std::max(machine_.timing.core.wake, Timing::issue);
            machine_.report_wake();
            return;
        }
        if (machine_.agenda.can_coast() && hart.mie != 0) {
            machine_.agenda.coast(std::min(end, machine_.interrupts.next_change()) - 1);
        }
        // While a stream flows there is an edge in each cycle, and no need to look further.
        const bool has_edge = machine_.agenda.next_due() == hart.cycle && hart.mie != 0;
        hart.cycle = has_edge ? hart.cycle + 1 : machine_.next_chance_to_wake(hart.cycle);
    }
}

}  // namespace pqvp::models
