#include "models/cpu/jit/translator.h"

#include <algorithm>
#include <array>
#include <utility>

#include "models/cpu/interpreter.h"
#include "models/cpu/jit/code_cache.h"
#include "models/cpu/jit/device_calls.h"
#include "models/cpu/jit/logs.h"

namespace pqvp::models {
namespace {

using jit::Budget;
using jit::Exit;
using jit::Logs;

/// Translated code computes, jumps, accesses plain memory and calls devices, and only while no
/// event is due. CSRs, hooks and the cycles around an event are all the interpreter's, which is why
/// all engines agree.
class Translator final : public Core {
public:
    Translator(Machine& machine, std::unique_ptr<jit::Backend> backend, unsigned threshold)
        : machine_{machine},
          interpreter_{machine},
          backend_{std::move(backend)},
          cache_{machine, *backend_, threshold} {}

    void run(Cycle end) override {
        const Hooks& hooks = machine_.hooks;
        if (!hooks.on_step.empty() || (hooks.instrument_code() && !backend_->can_instrument())) {
            interpreter_.run(end);
            return;
        }
        const std::array in_use{hooks.count_executions, !hooks.on_flow.empty(),
                                hooks.on_operands != nullptr};
        if (std::exchange(translated_for_hooks_, in_use) != in_use) {
            cache_.flush();
            logs_ = Logs{hooks};
        }
        while (machine_.hart.cycle < end && !machine_.control.halted()) {
            advance(end);
        }
    }

    void step() override { interpreter_.step(); }
    bool allow_change() override { return true; }
    bool reset(Cycle first) override { return interpreter_.reset(first); }

    void add_executions(std::map<std::uint32_t, std::uint64_t>& counts) const override {
        cache_.add_executions(counts);
    }

private:
    /// With an event nearer than this, entering translated code does not pay.
    static constexpr Cycles shortest_visit = 8;

    /// How far the interpreter goes on, in code with no jump, after an access that is not plain.
    static constexpr Cycles detour = 64;

    void advance(Cycle end) {
        const Hart& hart = machine_.hart;
        if (left_at_ == hart.cycle && machine_.is_behind()) {
            // A device call has caused an event. Translated code can go on right behind it.
            machine_.catch_up();
            return;
        }
        if (machine_.memory.code_is_stale()) {
            cache_.flush();
        }
        const Cycle horizon = std::min(end, machine_.next_event());
        if (horizon < hart.cycle + shortest_visit || hart.asleep || hart.takes_interrupt() ||
            machine_.has_awaited()) {
            interpreter_.run_to_jump(end, shortest_visit);
            return;
        }
        const jit::Code code = cache_.find();
        if (code == nullptr) {
            // Translated code has most likely stopped for one instruction, such as a CSR access.
            const bool was_left_here = std::exchange(left_at_, never) == hart.cycle;
            interpreter_.run_to_jump(std::min(end, hart.cycle + (was_left_here ? 1 : detour)));
            return;
        }

        const jit::Visit visit = enter(code, horizon - hart.cycle);
        if (visit.exit == Exit::out_of_budget && horizon < hart.cycle + Logs::capacity) {
            interpreter_.run_to_jump(end);
        } else if (visit.exit == Exit::not_plain) {
            machine_.memory.open(visit.address);
            interpret_past_devices(end);
        } else if (visit.exit == Exit::no_code) {
            left_at_ = hart.cycle;
        }
    }

    /// Code that keeps using devices, and cannot call them, would leave translated code as soon as
    /// it entered.
    void interpret_past_devices(Cycle end) {
        for (bool used_device = true; used_device;) {
            const std::uint64_t before = machine_.odd_accesses.to_devices;
            interpreter_.run_to_jump(std::min(end, machine_.hart.cycle + detour));
            used_device = machine_.odd_accesses.to_devices != before;
        }
    }

    jit::Visit enter(jit::Code code, Cycles available) {
        Hart& hart = machine_.hart;
        const std::int64_t budget =
            Budget::of(std::min(available, logs_.in_use() ? Logs::capacity : Budget::max_cycles));
        jit::Visit visit{.registers = hart.x.data(),
                         .granule_flags = machine_.memory.granule_flags(),
                         .host_offset = machine_.memory.host_offset(),
                         .device_calls = &device_calls_,
                         .logs = logs_.begin(),
                         .budget = budget};
        const Cycle start = hart.cycle;
        const std::uint64_t retired = hart.retired;
        device_calls_.begin(budget, start + available);
        backend_->enter(visit, code);
        if (device_calls_.finish()) {
            return {.exit = Exit::no_code};
        }
        logs_.report(machine_.hooks, visit.logs, start, budget);
        hart.pc = visit.next.pc();
        hart.pipeline = visit.next.pipeline();
        hart.cycle = start + Budget::cycles_in(budget - visit.budget);
        hart.retired = retired + Budget::instructions_in(budget - visit.budget);
        return visit;
    }

    Machine& machine_;
    Interpreter interpreter_;
    std::unique_ptr<jit::Backend> backend_;
    jit::CodeCache cache_;
    jit::DeviceCalls device_calls_{machine_};
    Cycle left_at_ = never;
    std::array<bool, 3> translated_for_hooks_{};
    Logs logs_{machine_.hooks};
};

}  // namespace

std::unique_ptr<Core> make_translator(Machine& machine, Engine engine, unsigned threshold) {
    auto backend = engine == Engine::jit ? jit::make_x86_backend() : nullptr;
    return std::make_unique<Translator>(
        machine, backend ? std::move(backend) : jit::make_portable_backend(machine), threshold);
}

}  // namespace pqvp::models
