#include "cosim/blocks/cpu/rtl_cpu.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "base/bytes.h"
#include "cosim/blocks/cpu/lockstep.h"
#include "cosim/blocks/cpu/port_wait.h"
#include "cosim/blocks/cpu/restoring_program.h"
#include "cosim/rtl/run/clocked_design.h"
#include "cosim/transactors/bus_pins.h"
#include "models/cpu/device_access.h"

namespace pqvp::cosim {
namespace {

using Bit = std::uint8_t;
using Word = std::uint32_t;
using models::Machine;

/// The bytes of a word that a strobe with no gap selects.
std::span<std::uint8_t> strobed(std::span<std::uint8_t> word, std::uint8_t strobe) {
    return word.subspan(std::countr_zero(strobe), std::popcount(strobe));
}

/// The memory behind the fetch and data ports.
class MemoryPorts {
public:
    MemoryPorts(Machine& machine, Plugin& design, Lockstep& lockstep)
        : machine_{machine}, design_{design}, lockstep_{lockstep} {}

    /// Takes this cycle's requests. Data comes first, since the next fetch waits for it.
    void serve(Cycle now) {
        if (request_ != 0 && strobe_ != 0) {
            machine_.data_port.claim_for_cpu(now, 1);
            if (data_wait_.accepts(now, [&] { return access_data(now); })) {
                read_ = std::bit_cast<std::uint64_t>(word_);
            }
        }
        if (fetch_request_ != 0) {
            fetch_wait_.accepts(now, [&] { return fetch(now); });
        }
    }

    void answer(Cycle now) {
        fetch_data_ = fetched_;
        rdata_ = read_;
        fetch_wait_.drive(now);
        data_wait_.drive(now);
    }

    void reset() {
        fetch_wait_.reset();
        data_wait_.reset();
    }

    /// Answers a fetch with an instruction that is not in memory.
    void supply(Word instruction) { fetch_data_ = instruction; }

    [[nodiscard]] bool may_issue_system_instruction() const {
        return (fetched_ & 0x7f) == 0x73 || machine_.icache.exists();
    }

private:
    // These two give the wait states.
    Cycles fetch(Cycle now) {
        fetched_ = ~0U;  // Only an instruction that is not compressed can run past the end.
        machine_.memory.fetch(fetch_address_, now, fetched_);
        return machine_.memory.wait_at(fetch_address_, false);
    }

    Cycles access_data(Cycle now) {
        store_little_endian(word_, write_ != 0 ? wdata_ : 0);
        const auto bytes = strobed(word_, strobe_);
        const Word first = address_ + std::countr_zero(strobe_);
        Cycle answered = now;
        if (machine_.memory.is_memory(first, static_cast<unsigned>(bytes.size())) &&
            machine_.memory.access_memory(write_ != 0, first, bytes, answered)) {
            lockstep_.note_access(first, bytes);
        }
        return answered - now;
    }

    Machine& machine_;
    Plugin& design_;
    Lockstep& lockstep_;
    PortWait fetch_wait_{design_, "fetch_ready_i"};
    PortWait data_wait_{design_, "data_ready_i"};
    const Bit& fetch_request_ = design_.pin<Bit>("fetch_request_o", 1);
    const Word& fetch_address_ = design_.pin<Word>("fetch_address_o", 32);
    Word& fetch_data_ = design_.pin<Word>("fetch_data_i", 32);
    const Bit& request_ = design_.pin<Bit>("data_request_o", 1);
    const Bit& write_ = design_.pin<Bit>("data_write_o", 1);
    const Word& address_ = design_.pin<Word>("data_address_o", 32);
    const std::uint8_t& strobe_ = design_.pin<std::uint8_t>("data_strobe_o", 8);
    const std::uint64_t& wdata_ = design_.pin<std::uint64_t>("data_wdata_o", 64);
    std::uint64_t& rdata_ = design_.pin<std::uint64_t>("data_rdata_i", 64);

    Word fetched_ = 0;
    std::array<std::uint8_t, 8> word_{};
    std::uint64_t read_ = 0;
};

/// The subordinate on the CPU's AXI4-Lite port. It turns a request into a transport, and answers
/// in that transport's last cycle.
class DevicePort {
public:
    DevicePort(Machine& machine, const Plugin& design) : machine_{machine}, design_{design} {
        for (const char* ready : {"axi_awready_i", "axi_wready_i", "axi_arready_i"}) {
            design.pin<Bit>(ready, 1) = 1;
        }
    }

    /// Takes this cycle's request. False if the CPU broke the rules of its port.
    bool serve(Cycle now) {
        if ((awvalid_ | wvalid_ | arvalid_) == 0) {
            return true;
        }
        is_write_ = arvalid_ == 0;
        const bool is_pending = answer_cycle_ != never && answer_cycle_ >= now;
        if (is_pending || awvalid_ != wvalid_ || awvalid_ == arvalid_ || strobe_ == 0) {
            return false;
        }
        const unsigned shift = 8 * std::countr_zero(strobe_);
        models::DeviceAccess access{machine_.port, is_write_, is_write_ ? awaddr_ : araddr_,
                                    static_cast<unsigned>(std::popcount(strobe_))};
        Cycle after = now;
        const models::RegisterReply reply = access.perform(is_write_ ? wdata_ >> shift : 0, after);
        ok_ = reply.ok;
        data_ = reply.data << shift;
        answer_cycle_ = std::max(after - 1, now + 1);
        return true;
    }

    [[nodiscard]] Cycle answer_cycle() const { return answer_cycle_ != never ? answer_cycle_ : 0; }

    void answer(Cycle now) {
        constexpr std::uint8_t decode_error = 3;
        bvalid_ = now == answer_cycle_ && is_write_ ? 1 : 0;
        rvalid_ = now == answer_cycle_ && !is_write_ ? 1 : 0;
        if (now == answer_cycle_) {
            bresp_ = rresp_ = ok_ ? 0 : decode_error;
            rdata_ = data_;
        }
    }

private:
    Machine& machine_;
    const Plugin& design_;
    const Bit& awvalid_ = design_.pin<Bit>("axi_awvalid_o", 1);
    const Word& awaddr_ = design_.pin<Word>("axi_awaddr_o", 32);
    const Bit& wvalid_ = design_.pin<Bit>("axi_wvalid_o", 1);
    const Word& wdata_ = design_.pin<Word>("axi_wdata_o", 32);
    const std::uint8_t& strobe_ = design_.pin<std::uint8_t>("axi_wstrb_o", 4);
    Bit& bvalid_ = design_.pin<Bit>("axi_bvalid_i", 1);
    std::uint8_t& bresp_ = design_.pin<std::uint8_t>("axi_bresp_i", 2);
    const Bit& arvalid_ = design_.pin<Bit>("axi_arvalid_o", 1);
    const Word& araddr_ = design_.pin<Word>("axi_araddr_o", 32);
    Bit& rvalid_ = design_.pin<Bit>("axi_rvalid_i", 1);
    Word& rdata_ = design_.pin<Word>("axi_rdata_i", 32);
    std::uint8_t& rresp_ = design_.pin<std::uint8_t>("axi_rresp_i", 2);

    Cycle answer_cycle_ = never;
    bool is_write_ = false;
    bool ok_ = true;
    Word data_ = 0;
};

unsigned memory_count(const Machine& machine) {
    return std::max(2U, static_cast<unsigned>(machine.config.memories.size()));
}

Design design_for(const Machine& machine, const RtlSources& sources) {
    Design design = Design::of(machine.config.parameters, sources);
    design.parameters["Memories"] = memory_count(machine);
    return design;
}

/// Between calls, the design has settled in cycle now_, and that cycle's edge is still to come.
class RtlCpu final : public models::Core {
public:
    RtlCpu(Machine& machine, const RtlSources& sources, RtlRun& run)
        : machine_{machine}, design_{design_for(machine, sources), run} {}

    void run(Cycle end) override {
        while (machine_.hart.cycle < end && !machine_.control.halted()) {
            step();
        }
    }

    void step() override {
        if (now_ == never) {
            boot(0);
        }
        if (changed_at_ && !take_over_changes()) {
            return;
        }
        if (machine_.hart.asleep) {
            sleep();
            return;
        }
        do {
            end_cycle();
        } while (!begin_cycle(now_ + 1));
    }

    [[nodiscard]] std::optional<Cycle> reached() const override { return now_; }

    bool allow_change() override {
        changed_at_ = changed_at_.value_or(machine_.hart.pc);
        return true;
    }

    bool reset(Cycle first) override {
        changed_at_.reset();
        boot(first);
        lockstep_.restart();
        return true;
    }

private:
    void boot(Cycle first) {
        design_.pin<Word>("boot_address_i", 32) = machine_.hart.pc;
        design_.pin<Word>("boot_argument_i", 32) = machine_.hart.x[models::reg::a1];
        design_.pin<Word>("seed_address_i", 32) = machine_.config.seed_address;
        debug_mode_ = 0;
        memory_.reset();
        map_memories();
        design_.reset();
        begin_cycle(first);
    }

    void map_memories() {
        map_memory(1, {}, false);
        for (unsigned index = 0; const models::AddressRange& memory : machine_.config.memories) {
            map_memory(index++, memory, !machine_.memory.is_read_only(memory.base));
        }
    }

    void map_memory(unsigned index, const models::AddressRange& range, bool writable) {
        const unsigned count = memory_count(machine_);
        PinVector{design_, "memory_base_i", count, 32}.set(index, range.base);
        PinVector{design_, "memory_size_i", count, 32}.set(index, static_cast<Word>(range.size));
        PinVector{design_, "memory_writable_i", count}.set(index, writable ? 1 : 0);
    }

    /// The RTL has no debug port, so it starts over and runs up to the hart's new state, outside
    /// simulated time. False if the pc has moved onto a breakpoint.
    bool take_over_changes() {
        models::Hart& hart = machine_.hart;
        hart.reserved = false;
        machine_.icache.invalidate();
        run_from_reset(restoring_program(hart));
        map_memories();
        debug_mode_ = 0;
        design_.eval();

        // The waveform has this cycle already, unless the hart was in the middle of a jump.
        const bool is_new_cycle = hart.cycle > now_;
        memory_.serve(hart.cycle - 1);
        design_.rise(is_new_cycle ? now_ : ClockedDesign::off_clock);
        drive_inputs(hart.cycle);
        design_.settle(is_new_cycle ? now_ : ClockedDesign::off_clock);
        lockstep_.follow(now_);

        const bool has_moved = std::exchange(changed_at_, std::nullopt) != hart.pc;
        if (has_moved && machine_.breakpoints.contains(hart.pc)) {
            machine_.control.pause();
        }
        return !machine_.control.halted();
    }

    /// Leaves the design settled in the cycle before the hart's, with the program retired.
    void run_from_reset(ByteView program) {
        constexpr Word half_of_memory = 0x8000'0000;
        map_memory(0, {0, half_of_memory}, false);
        map_memory(1, {half_of_memory, half_of_memory}, false);
        memory_.reset();
        debug_mode_ = 1;
        design_.pin<Word>("boot_address_i", 32) =
            machine_.hart.pc - static_cast<Word>(program.size());
        irq_software_ = irq_timer_ = irq_external_ = 0;
        design_.reset();

        cycle_ = machine_.hart.cycle - program.size() / 4 - 2;
        design_.settle(ClockedDesign::off_clock);
        for (std::size_t offset = 0; offset <= program.size(); offset += 4) {
            design_.rise(ClockedDesign::off_clock);
            ++cycle_;
            if (offset < program.size()) {
                memory_.supply(static_cast<Word>(load_little_endian(program.subspan(offset, 4))));
            }
            design_.settle(ClockedDesign::off_clock);
        }
    }

    /// The clock stops while nothing can wake the CPU.
    void sleep() {
        const bool must_wake = (levels_ & machine_.hart.mie) != 0;
        const Cycle next = must_wake ? now_ + 1 : machine_.next_chance_to_wake(now_);
        if (next == now_) {
            return;
        }
        end_cycle();
        begin_cycle(next);
        if (must_wake && machine_.hart.asleep) {
            lockstep_.fail(fmt::format("cycle {}: the RTL sleeps through an interrupt", now_));
        }
    }

    /// Says whether the hart is between two instructions.
    bool begin_cycle(Cycle now) {
        drive_inputs(now);
        design_.settle(now);
        return lockstep_.follow(now);
    }

    void drive_inputs(Cycle now) {
        now_ = now;
        machine_.agenda.run_before(now);
        levels_ = machine_.interrupts.levels_at(now);
        irq_software_ = level_of(models::Interrupt::software);
        irq_timer_ = level_of(models::Interrupt::timer);
        irq_external_ = level_of(models::Interrupt::external);
        cycle_ = now;
        if (memory_.may_issue_system_instruction() && machine_.hooks.time) {
            time_ = machine_.hooks.time(now);
        }
        memory_.answer(now);
        devices_.answer(now);
    }

    void end_cycle() {
        memory_.serve(now_);
        if (!devices_.serve(now_)) {
            lockstep_.fail(fmt::format(
                "cycle {}: its AXI4-Lite port must make one request at a time, with AWVALID and "
                "WVALID together and a strobe",
                now_));
        }
        lockstep_.hold_until(devices_.answer_cycle());
        design_.rise(now_);
    }

    [[nodiscard]] Bit level_of(models::Interrupt input) const {
        return (levels_ >> static_cast<unsigned>(input)) & 1;
    }

    Machine& machine_;
    ClockedDesign design_;
    Lockstep lockstep_{machine_, design_};
    MemoryPorts memory_{machine_, design_, lockstep_};
    DevicePort devices_{machine_, design_};
    Bit& debug_mode_ = design_.pin<Bit>("debug_mode_i", 1);
    Bit& irq_software_ = design_.pin<Bit>("irq_software_i", 1);
    Bit& irq_timer_ = design_.pin<Bit>("irq_timer_i", 1);
    Bit& irq_external_ = design_.pin<Bit>("irq_external_i", 1);
    std::uint64_t& cycle_ = design_.pin<std::uint64_t>("cycle_i", 64);
    std::uint64_t& time_ = design_.pin<std::uint64_t>("time_i", 64);

    Cycle now_ = never;
    Word levels_ = 0;
    std::optional<Word> changed_at_;  ///< The pc at which the host has changed the hart.
};

}  // namespace

std::unique_ptr<models::Core> make_rtl_cpu(Machine& machine, const RtlSources& sources,
                                           RtlRun& run) {
    return std::make_unique<RtlCpu>(machine, sources, run);
}

}  // namespace pqvp::cosim
