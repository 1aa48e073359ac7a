#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "models/common/agenda.h"
#include "models/common/data_port.h"
#include "models/common/run_control.h"
#include "models/cpu/address_space.h"
#include "models/cpu/config.h"
#include "models/cpu/hart.h"
#include "models/cpu/hooks.h"
#include "models/cpu/instruction_cache.h"
#include "models/cpu/interrupt_inputs.h"
#include "models/cpu/timing.h"

namespace pqvp::models {

/// The loads and stores that the interpreter has seen to go to no plain memory. It may forget some.
class OddAccesses {
public:
    void add(std::uint32_t pc, std::uint32_t address) { recent_[index_of(pc)] = {pc, address}; }

    /// Where the instruction at `pc` went.
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t pc) const {
        const Access& access = recent_[index_of(pc)];
        return access.pc == pc ? std::optional{access.address} : std::nullopt;
    }

    std::uint64_t to_devices = 0;

private:
    static constexpr std::size_t size = 2048;

    struct Access {
        std::uint32_t pc = 1;
        std::uint32_t address = 0;
    };

    static std::size_t index_of(std::uint32_t pc) { return pc / 2 % size; }

    std::array<Access, size> recent_{};
};

/// With the instructions that have retired, these give the cache's hits and misses.
struct FetchCounts {
    std::uint64_t misses = 0;
    std::uint64_t traps = 0;
};

/// The hart in its surroundings: all that a Core works on, and the rules that all cores share.
struct Machine {
    Machine(SystemPort& system_port, Agenda& soc_agenda, DataPort& shared_port,
            RunControl& run_control, CpuConfig cpu_config);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    /// Whether an edge or an interrupt wire has to be seen to before the next instruction.
    [[nodiscard]] bool is_behind() const {
        return agenda.next_due() < hart.cycle || interrupts.next_change() <= hart.cycle;
    }

    /// No edge and no change of an interrupt wire is due before this cycle.
    [[nodiscard]] Cycle next_event() const {
        return std::min(agenda.next_due(), interrupts.next_change());
    }

    /// The hart for an onlooker, who may be called from translated code.
    Hart& current_hart() {
        if (registers_elsewhere != nullptr) {
            std::copy_n(registers_elsewhere, hart.x.size(), hart.x.begin());
        }
        return hart;
    }

    /// Brings the devices and `mip` up to the hart's cycle.
    void catch_up() {
        agenda.run_before(hart.cycle);
        hart.mip = interrupts.levels_at(hart.cycle);
    }

    /// The next cycle after `now` in which a sleeping hart may see a change, or the cycle limit.
    /// If nothing can ever wake it, ends the run and gives `now`.
    Cycle next_chance_to_wake(Cycle now);

    /// Ends the run: the hart sleeps, and nothing can wake it.
    void report_endless_sleep();

    /// Moves the hart's cycle to that in which `instruction`, at its pc, issues: past the wait for
    /// memory, for the cache and for operands. To repeat it changes nothing.
    void await(const Instruction& instruction, Cycle not_before = 0);
    [[nodiscard]] bool has_awaited() const {
        return awaited_cycle == hart.cycle && awaited_pc == hart.pc;
    }

    /// The stall of await() but for misses, which is known when the instruction is decoded.
    Cycles stall(Pipeline& pipeline, std::uint32_t pc, const Instruction& instruction);

    /// How long a fetch at `pc` would wait for the cache, which must exist.
    Cycles miss_penalty(std::uint32_t pc);

    /// The part of that for one line.
    Cycles fill_time(std::uint32_t line);
    void count_miss(std::uint32_t pc);

    /// The wait states of this instruction, if it goes to plain memory.
    [[nodiscard]] Cycles plain_wait(Op op) const {
        return is_load(op) || is_store(op) ? memory.main_wait(is_store(op)) : 0;
    }

    /// To be called when the hart's mode, or its PMP too, may have changed.
    void follow_mode() { memory.set_modes(hart.mode, hart.data_mode()); }
    void follow_pmp() {
        memory.set_pmp(hart.pmp);
        follow_mode();
    }

    /// The trap for an instruction that cannot be fetched, or only its first half.
    [[nodiscard]] Trap fetch_fault() const {
        return {.cause = Cause::fetch_fault,
                .pc = hart.pc,
                .value = memory.is_executable(hart.pc, 2) ? hart.pc + 2 : hart.pc};
    }

    /// Makes the hart what it was at power-on, with `first` as the cycle of its first fetch. What
    /// counts for the host counts on.
    void restart(const Hart& at_power_on, Cycle first);

    /// Moves the hart into the handler, or ends the run if there is none.
    void take_trap(const Trap& trap);

    [[nodiscard]] std::optional<std::uint32_t> read_csr(unsigned number) const;

    void add_breakpoint(std::uint32_t address) {
        breakpoints.insert(address);
        memory.invalidate_code(address, 1);
    }

    /// Whether a hook or a breakpoint needs a look at each interpreted instruction.
    [[nodiscard]] bool is_observed() const {
        return !hooks.on_step.empty() || hooks.instrument_code() || !breakpoints.empty();
    }

    /// Tells the hooks of a step that has just happened.
    void report(const Step& step) {
        for (const auto& observer : hooks.on_step) {
            observer(step);
        }
        if (hooks.instrument_code()) {
            report_to_instruments(step);
        }
    }
    void report_to_instruments(const Step& step);
    void report_wake() const;

    Hart hart;
    const CpuConfig config;
    const Timing timing;
    SystemPort& port;
    Agenda& agenda;
    DataPort& data_port;
    RunControl& control;
    AddressSpace memory;
    InstructionCache icache{config.parameters};
    FetchCounts fetches;
    std::unordered_map<std::uint32_t, FetchCounts> fetches_at;  ///< Under Hooks::count_executions.
    Cycle awaited_cycle = never;
    std::uint32_t awaited_pc = 0;
    InterruptInputs interrupts;
    Hooks hooks;
    std::unordered_set<std::uint32_t> breakpoints;
    std::unordered_map<std::uint32_t, std::uint64_t> executions;
    std::optional<Trap> fatal_trap;
    /// An alarm from this cycle on is as good as none.
    Cycle end_of_time = never - 1;
    OddAccesses odd_accesses;
    /// The guest's registers, if translated code has them and is calling a device.
    const std::uint32_t* registers_elsewhere = nullptr;
};

}  // namespace pqvp::models
