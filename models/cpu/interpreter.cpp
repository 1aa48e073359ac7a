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

/// Runs instructions against the SoC. It is the `Outside` of semantics::Execution.
template <bool observed>
class Interpreter::Stepper {
public:
    explicit Stepper(Interpreter& owner)
        : owner_{owner}, machine_{owner.machine_}, hart_{machine_.hart}, memory_{machine_.memory} {}

    void run_to_jump(Cycle end) {
        // As locals these stay in the host's registers; members would be loaded after each store.
        Machine& machine = machine_;
        const RunControl& control = machine.control;
        DecodeCache& decoded = owner_.decoded_;
        while (machine.hart.cycle < end) {
            if (machine.is_behind()) [[unlikely]] {
                machine.catch_up();
            }
            if (control.halted() || step(machine, decoded) != Outcome::next) {
                return;
            }
        }
    }

    [[gnu::always_inline]] Reply load(Word address, unsigned size, Word& value) {
        if (address % size != 0 || !memory_.is_plain(address, AddressSpace::plain_loads)) {
            MemoryAccess access{.address = address, .size = size, .reads = true};
            const Reply reply = perform(access);
            value = access.loaded;
            return reply;
        }
        machine_.data_port.claim_for_cpu(hart_.cycle, 1);
        Word loaded = 0;
        std::memcpy(&loaded, memory_.host_pointer(address), size);
        value = loaded;
        if constexpr (observed) {
            step_.access.emplace(address, size, true, false, loaded);
        }
        return Reply::ok;
    }

    [[gnu::always_inline]] Reply store(Word address, unsigned size, Word value) {
        if (address % size != 0 || !memory_.is_plain(address, AddressSpace::plain_stores)) {
            MemoryAccess access{.address = address, .size = size, .writes = true, .stored = value};
            return perform(access);
        }
        machine_.data_port.claim_for_cpu(hart_.cycle, 1);
        std::memcpy(memory_.host_pointer(address), &value, size);
        if constexpr (observed) {
            step_.access.emplace(address, size, false, true, 0, value);
        }
        return Reply::ok;
    }

    Reply modify(Op amo, Word address, Word operand, Word& old) {
        MemoryAccess access{
            .address = address, .size = 4, .reads = true, .writes = true, .stored = operand};
        if (pauses_before(access)) {
            return Reply::paused;
        }
        machine_.data_port.claim_for_cpu(hart_.cycle, 1 + Timing::second_access);
        if (!memory_.access_memory(false, address, low_bytes(old, 4), hart_.cycle)) {
            return Reply::fault;
        }
        access.loaded = old;
        access.stored = semantics::amo_result(amo, old, operand);
        return conclude(
            memory_.access_memory(true, address, low_bytes(access.stored, 4), hart_.cycle), access);
    }

    std::optional<Word> read_csr(unsigned number) { return machine_.read_csr(number); }

    std::optional<Word> serve_ebreak() {
        return machine_.hooks.on_ebreak ? machine_.hooks.on_ebreak() : std::nullopt;
    }

    void trap(const Trap& trap) {
        if constexpr (observed) {
            step_.trap = trap;
        }
        machine_.take_trap(trap);
    }

private:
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

    /// A trap before any instruction has been fetched.
    Outcome trap_at_fetch(const Trap& cause) {
        if constexpr (observed) {
            step_ = {.cycle = step_.cycle, .pc = step_.pc};
        }
        trap(cause);
        return Outcome::trapped;
    }

    [[gnu::always_inline]] Outcome attempt(Machine& machine, DecodeCache& decoded) {
        const Word pc = machine.hart.pc;
        if (machine.hart.takes_interrupt()) [[unlikely]] {
            return trap_at_fetch({.cause = hart_.interrupt_cause(), .pc = pc});
        }
        if (observed && !machine.breakpoints.empty() && machine.breakpoints.contains(pc) &&
            pause_once(owner_.breakpoint_pause_)) {
            return Outcome::paused;
        }
        Word bits = 0;
        if (!machine.memory.fetch(pc, machine.hart.cycle, bits)) [[unlikely]] {
            return trap_at_fetch(machine_.fetch_fault());
        }
        const Instruction& instruction = decoded.get(pc, bits);
        if constexpr (observed) {
            return semantics::execute_and_record(machine, *this, instruction, step_);
        } else {
            return semantics::Execution{machine, *this, instruction}.run();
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
            const auto bytes =
                low_bytes(access.writes ? access.stored : access.loaded, access.size);
            const Cycles wait = aligned ? 0 : Timing::second_access;
            machine_.data_port.claim_for_cpu(hart_.cycle, 1 + wait);
            const bool ok =
                memory_.access_memory(access.writes, access.address, bytes, hart_.cycle);
            hart_.cycle += wait;
            return conclude(ok, access);
        }
        if (!aligned) {
            return Reply::fault;
        }
        machine_.device_users.add(hart_.pc);
        Cycle now = hart_.cycle + Timing::issue;
        const RegisterReply reply =
            DeviceAccess{machine_.port, access.writes, access.address, access.size}.perform(
                access.stored, now);
        hart_.cycle = now - Timing::issue;
        access.loaded = access.writes ? 0 : reply.data;
        return conclude(reply.ok, access);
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

void Interpreter::run_to_jump(Cycle end) {
    if (machine_.hart.asleep) {
        sleep(end);
    } else if (machine_.is_observed()) {
        Stepper<true>{*this}.run_to_jump(end);
    } else {
        Stepper<false>{*this}.run_to_jump(end);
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
            ++hart.cycle;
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
