#include "models/cpu/jit/device_calls.h"

#include "models/cpu/jit/runtime.h"

namespace pqvp::models::jit {
namespace {

constexpr std::int64_t leave = -1;

}  // namespace

std::int64_t DeviceCalls::call(DeviceCalls* self, DeviceSite* site, std::uint32_t* registers,
                               std::int64_t budget) noexcept {
    try {
        return self->perform(*site, registers, budget);
    } catch (...) {
        self->failure_ = std::current_exception();
        return leave;
    }
}

[[gnu::always_inline]] inline std::int64_t DeviceCalls::perform(DeviceSite& site,
                                                                std::uint32_t* registers,
                                                                std::int64_t budget) {
    const Instruction& instruction = site.instruction;
    const std::uint32_t address = registers[instruction.rs1] + instruction.imm;
    if ((!site.access || site.access->address() != address) && !aim(site, address)) [[unlikely]] {
        return leave;
    }
    if (!machine_.memory.permits(address, 1, is_store(instruction.op) ? Pmp::write : Pmp::read))
        [[unlikely]] {
        return leave;
    }

    // Whoever listens on the way may look at the hart, as for a backtrace.
    Machine& machine = machine_;
    const std::int64_t spent = start_.budget - budget - site.unspent;
    machine.registers_elsewhere = registers;
    machine.hart.pc = site.pc;
    machine.hart.cycle = start_.cycle + Budget::cycles_in(spent);
    machine.hart.retired = start_.retired + Budget::instructions_in(spent);

    Cycle now = machine.hart.cycle + Timing::issue;
    const RegisterReply reply = site.access->perform(registers[instruction.rs2], now);
    if (reply.ok && instruction.rd != reg::zero) {
        registers[instruction.rd] = (reply.data ^ site.sign_bit) - site.sign_bit;
    }

    // The block has paid for an access to plain memory.
    const Cycles wait = machine.timing.device_wait(now - Timing::issue - machine.hart.cycle);
    budget -= Budget::cost(wait, 0) - site.prepaid_wait;
    if (!reply.ok || budget < 0 || machine.next_event() < horizon_ || machine.control.halted() ||
        machine.memory.code_is_stale()) [[unlikely]] {
        end_visit(site, reply.ok, machine.hart.cycle + wait);
        return leave;
    }
    return budget;
}

[[gnu::noinline]] bool DeviceCalls::aim(DeviceSite& site, std::uint32_t address) {
    const unsigned size = access_size(site.instruction.op);
    if (address % size != 0 || machine_.memory.is_memory(address, size)) {
        return false;
    }
    site.access.emplace(machine_.port, is_store(site.instruction.op), address, size);
    return true;
}

[[gnu::noinline]] void DeviceCalls::end_visit(const DeviceSite& site, bool ok, Cycle held_until) {
    Hart& hart = machine_.hart;
    ended_visit_ = true;
    hart.cycle = held_until;
    if (ok) {
        hart.pc += site.instruction.length;
        hart.pipeline = site.pipeline;
        hart.cycle += machine_.timing.of(site.instruction.op);
        ++hart.retired;
    } else {
        machine_.take_trap(
            {.cause = is_store(site.instruction.op) ? Cause::store_fault : Cause::load_fault,
             .pc = site.pc,
             .value = site.access->address()});
    }
}

}  // namespace pqvp::models::jit
