#include "models/cpu/jit/device_calls.h"

#include "models/cpu/jit/runtime.h"

namespace pqvp::models::jit {
namespace {

constexpr std::int64_t leave = -1;

}  // namespace

template <bool is_write>
[[gnu::noinline]] std::int64_t DeviceCalls::perform(DeviceSite& site, std::uint32_t* registers,
                                                    std::int64_t budget) noexcept try {
    const Instruction& instruction = site.instruction;
    const std::uint32_t address = registers[instruction.rs1] + instruction.imm;
    if ((!site.access || site.access->address() != address) && !aim(site, address)) [[unlikely]] {
        return leave;
    }
    Machine& machine = machine_;
    if (!machine.memory.permits(address, 1, is_write ? Pmp::write : Pmp::read)) [[unlikely]] {
        return leave;
    }

    // Whoever listens on the way may look at the hart, as for a backtrace.
    const std::int64_t spent = start_.budget - budget - site.unspent;
    const Cycle issue = start_.cycle + Budget::cycles_in(spent);
    machine.registers_elsewhere = registers;
    machine.hart.pc = site.pc;
    machine.hart.cycle = issue;
    machine.hart.retired = start_.retired + Budget::instructions_in(spent);

    const auto [reply, latency] = site.access->template perform_as<is_write>(
        is_write ? registers[instruction.rs2] : 0, issue + Timing::issue);
    if (!is_write && reply.ok && instruction.rd != reg::zero) {
        registers[instruction.rd] = (reply.data ^ site.sign_bit) - site.sign_bit;
    }

    // Since it is mostly the same, the host can go on before it knows the latency.
    if (latency != site.latency) [[unlikely]] {
        note_latency(site, latency);
    }
    budget -= site.extra_cost;
    if (!reply.ok || budget < 0 || machine.next_event() < horizon_ || machine.control.halted() ||
        machine.memory.code_is_stale()) [[unlikely]] {
        end_visit(site, reply.ok);
        return leave;
    }
    return budget;
} catch (...) {
    failure_ = std::current_exception();
    return leave;
}

std::int64_t DeviceCalls::call(DeviceCalls* self, DeviceSite* site, std::uint32_t* registers,
                               std::int64_t budget) noexcept {
    return is_store(site->instruction.op) ? self->perform<true>(*site, registers, budget)
                                          : self->perform<false>(*site, registers, budget);
}

[[gnu::noinline]] void DeviceCalls::note_latency(DeviceSite& site, Cycles latency) const {
    site.latency = latency;
    site.extra_cost = Budget::cost(machine_.timing.device_wait(latency), 0) - site.prepaid_wait;
}

[[gnu::noinline]] bool DeviceCalls::aim(DeviceSite& site, std::uint32_t address) {
    const unsigned size = access_size(site.instruction.op);
    if (address % size != 0 || machine_.memory.is_memory(address, size)) {
        return false;
    }
    site.access.emplace(machine_.port, is_store(site.instruction.op), address, size);
    return true;
}

[[gnu::noinline]] void DeviceCalls::end_visit(const DeviceSite& site, bool ok) {
    Hart& hart = machine_.hart;
    ended_visit_ = true;
    hart.cycle += machine_.timing.device_wait(site.latency);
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
