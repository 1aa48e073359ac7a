#include "models/cpu/jit/device_calls.h"

#include "models/cpu/jit/runtime.h"

namespace pqvp::models::jit {
namespace {

constexpr std::int64_t leave = -1;

}  // namespace

template <bool is_write, bool is_mapped>
[[gnu::always_inline]] inline std::int64_t DeviceCalls::perform(DeviceSite& site,
                                                                std::uint32_t* registers,
                                                                std::int64_t budget) {
    // Whoever listens on the way may look at the hart, as for a backtrace.
    Machine& machine = site.machine;
    const std::int64_t spent = start_.budget - budget - site.unspent;
    const Cycle issue = start_.cycle + Budget::cycles_in(spent);
    machine.registers_elsewhere = registers;
    machine.hart.pc = site.pc;
    machine.hart.cycle = issue;
    machine.hart.retired = start_.retired + Budget::instructions_in(spent);

    const std::uint32_t stored = is_write ? registers[site.instruction.rs2] : 0;
    RegisterReply reply;
    if constexpr (is_mapped) {
        reply.data = site.access->perform_mapped<is_write>(stored, issue + Timing::issue);
    } else {
        const auto outcome = site.access->perform_as<is_write>(stored, issue + Timing::issue);
        reply = outcome.reply;
        // Since it is mostly the same, the host can go on before it knows the latency.
        if (outcome.latency != site.latency) [[unlikely]] {
            note_latency(site, outcome.latency);
        }
    }
    if (!is_write && reply.ok && site.instruction.rd != reg::zero) {
        registers[site.instruction.rd] = (reply.data ^ site.sign_bit) - site.sign_bit;
    }

    budget -= site.extra_cost;
    if (!reply.ok || budget < 0 || machine.next_event() < horizon_ || machine.control.halted() ||
        machine.memory.code_is_stale()) [[unlikely]] {
        end_visit(site, reply.ok);
        return leave;
    }
    return budget;
}

template <bool is_write>
[[gnu::noinline]] std::int64_t DeviceCalls::aim_and_perform(DeviceSite& site, std::uint32_t address,
                                                            std::uint32_t* registers,
                                                            std::int64_t budget) noexcept try {
    if ((!site.access || site.access->address() != address) && !aim(site, address)) [[unlikely]] {
        return leave;
    }
    if (!machine_.memory.permits(address, 1, is_write ? Pmp::write : Pmp::read)) [[unlikely]] {
        return leave;
    }
    return perform<is_write, false>(site, registers, budget);
} catch (...) {
    failure_ = std::current_exception();
    return leave;
}

template <bool is_write>
std::int64_t DeviceCalls::call(DeviceCalls* self, DeviceSite* site, std::uint32_t address,
                               std::uint32_t* registers, std::int64_t budget) noexcept try {
    if (address != site->mapped_address || site->machine.memory.restricts_data()) [[unlikely]] {
        return self->aim_and_perform<is_write>(*site, address, registers, budget);
    }
    return self->perform<is_write, true>(*site, registers, budget);
} catch (...) {
    self->failure_ = std::current_exception();
    return leave;
}
template std::int64_t DeviceCalls::call<false>(DeviceCalls*, DeviceSite*, std::uint32_t,
                                               std::uint32_t*, std::int64_t) noexcept;
template std::int64_t DeviceCalls::call<true>(DeviceCalls*, DeviceSite*, std::uint32_t,
                                              std::uint32_t*, std::int64_t) noexcept;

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
    site.mapped_address = never;
    if (site.access->is_mapped()) {
        site.mapped_address = address;
        note_latency(site, site.access->mapped_latency());
    }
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
