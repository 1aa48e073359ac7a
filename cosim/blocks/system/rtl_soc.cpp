#include "cosim/blocks/system/rtl_soc.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.h"
#include "cosim/transactors/own_ports.h"

namespace pqvp::cosim {
namespace {

using Phase = models::Agenda::Phase;

/// How long the devices run alone before the hart's thread looks for a signal.
constexpr Cycles longest_sleep = 100'000;

/// A device on a port has a limit of its own, and names itself when it passes it.
constexpr Cycles patience = 2 * own_timeout;

/// `wake_lines_o` as bits of mip, which has the three interrupts four bits apart.
std::uint32_t to_mip(unsigned lines) {
    return (lines & 1) << 3 | (lines & 2) << 6 | (lines & 4) << 9;
}

}  // namespace

RtlSoc::RtlSoc(models::Machine& machine, const RtlContext& context, SocSetup setup)
    : machine_{machine},
      context_{context},
      setup_{std::move(setup)},
      design_{setup_.memories.with_room(
                  design_of(machine.config.parameters, setup_.bus, setup_.dma, context.sources)),
              context.run},
      beat_alarm_{context.agenda, Phase::transport, [this](Cycle) { stirred_ = true; }},
      timer_alarm_{context.agenda, Phase::devices, [this](Cycle) { stirred_ = true; }},
      console_alarm_{context.agenda, Phase::devices, [this](Cycle) { stirred_ = true; }} {
    setup_.memories.strap(design_);
    for (std::size_t i = 0; i < setup_.rom_cells.size(); ++i) {
        sram_.add_rom(setup_.memories.roms[i].base - setup_.memories.ram.base, setup_.rom_cells[i]);
    }
    if (context.check) {
        dma_lockstep_.emplace(setup_.dma, setup_.memories, streams_.links());
    }
}

Design RtlSoc::design_of(const Parameters& cpu, const Parameters& bus, const Parameters& dma,
                         RtlSources sources) {
    Design design = Design::of(cpu, std::move(sources));
    design.block = "soc";
    design.samples_inputs = true;
    design.parameters.merge(Design::of(bus).parameters);
    design.parameters.merge(Design::of(dma).parameters);
    return design;
}

void RtlSoc::attach(models::AddressRange window, models::StreamLink& link) {
    const unsigned slot = StreamPins::slot_of(window);
    link.engine_alarm = &beat_alarm_;
    streams_.attach(slot, link);
    if (dma_lockstep_) {
        dma_lockstep_->attach(slot);
    }
}

models::InterruptLine::Listener RtlSoc::interrupt_input(unsigned source) {
    return [this, &word = next_interrupts_.at(source / 32), mask = 1U << (source % 32)](
               bool level, Cycle /*from*/) {
        word = level ? word | mask : word & ~mask;
        stirred_ = true;
    };
}

void RtlSoc::keep_until(models::AddressRange cells, Cycle from) {
    if (std::exchange(kept_until_, from) != from) {
        sram_.forget_kept();
    }
    sram_.keep(cells.base - setup_.memories.ram.base, cells.size);
}

void RtlSoc::run(Cycle end) {
    while (machine_.hart.cycle < end && !machine_.control.halted()) {
        step();
    }
}

void RtlSoc::step() {
    if (now_ == never) [[unlikely]] {
        boot(0);
    }
    if (machine_.hart.asleep) {
        return sleep();
    }
    do {
        end_cycle();
        run_devices(now_ + 1);
    } while (!settle(now_ + 1) && !failed_);
}

void RtlSoc::boot(Cycle first) {
    design_.pin<std::uint32_t>("boot_address_i", 32) = machine_.hart.pc;
    design_.pin<std::uint32_t>("boot_argument_i", 32) = machine_.hart.x[models::reg::a1];
    design_.pin<std::uint32_t>("seed_address_i", 32) = machine_.config.seed_address;
    has_wait_states_ = std::ranges::any_of(machine_.config.memories, [this](const auto& memory) {
        return machine_.memory.wait_at(memory.base, false) != 0;
    });
    design_.reset();
    if (!streams_.show(first)) {
        fail("dma", StreamPins::malformed);
    }
    run_devices(first);
    settle(first);
}

bool RtlSoc::reset(Cycle first) {
    if (dma_lockstep_) {
        dma_lockstep_->reset();
    }
    pending_ = {};
    fetch_wait_.reset();
    data_wait_.reset();
    boot(first);
    cpu_lockstep_.restart();
    return true;
}

void RtlSoc::sleep() {
    const bool must_wake = (to_mip(wake_lines_) & machine_.hart.mie) != 0;
    if (must_wake || stirred_ || idle_ == 0 || (dma_lockstep_ && dma_lockstep_->restless())) {
        end_cycle();
        run_devices(now_ + 1);
        settle(now_ + 1);
        if (must_wake && machine_.hart.asleep) {
            fail("cpu", "it sleeps through an interrupt");
        }
        return;
    }

    set_wake_alarms();
    const Cycle next = machine_.next_chance_to_wake(now_);
    if (next != now_) {
        end_cycle();
        // That cycle follows the edge of the next alarm, which may move a beat.
        settle(sleep_until_stirred(std::max(next - 1, now_ + 1)));
    }
}

/// Runs the devices' edges from `first` on, until one concerns the SoC. Gives the last one's cycle.
Cycle RtlSoc::sleep_until_stirred(Cycle first) {
    const Cycle limit =
        std::min({first + longest_sleep, machine_.config.max_cycles, machine_.control.reset_due()});
    Cycle cycle = first;
    run_devices(cycle);
    while (!stirred_ && context_.agenda.next_due() < limit && !machine_.control.halted()) {
        cycle = context_.agenda.next_due();
        context_.agenda.run_before(cycle + 1);
    }
    return cycle;
}

void RtlSoc::set_wake_alarms() {
    const Cycles divider = setup_.timer_divider;
    const bool changes = quiet_ticks_ != 0 && quiet_ticks_ < never / divider - ticks_;
    timer_alarm_.set(changes ? std::max((ticks_ + quiet_ticks_) * divider - 1, now_ + 1) : never);
    console_alarm_.set(next_poll_);
}

/// The devices go first at an edge: what they see of the SoC is known since the edge before.
void RtlSoc::run_devices(Cycle now) {
    if (std::exchange(stirred_, false)) {
        std::ranges::copy(next_interrupts_, interrupts_.begin());
    }
    if (!ports_.forward(now)) {
        fail("bus", "port m_axi must show one request at a time, with AWVALID and WVALID together");
    }
    context_.agenda.run_before(now + 1);
}

/// Says whether the hart is between two instructions.
bool RtlSoc::settle(Cycle now) {
    now_ = cycle_ = now;
    if (now >= next_tick_) {
        ticks_ = now / setup_.timer_divider;
        next_tick_ = (ticks_ + 1) * setup_.timer_divider;
    }
    tick_ = now + 1 == next_tick_ ? 1 : 0;
    next_poll_ = line_.offer_input(now);
    ports_.answer(now);
    streams_.drive();
    fetch_wait_.drive(now);
    data_wait_.drive(now);
    if (std::exchange(edge_is_put_off_, false)) {
        design_.rise_and_settle();
    } else {
        design_.settle(now);
    }
    return cpu_lockstep_.follow(now);
}

void RtlSoc::end_cycle() {
    use_memories();
    line_.exchange();
    if ((cpu_writes_ | cpu_reads_) != 0 || pending_.since != never) {
        follow_bus();
    }
    machine_.data_port.contended_cycles += cpu_has_memory_ & dma_wants_memory_;
    const bool checks_dma = dma_lockstep_ && (stirred_ || dma_lockstep_->restless() ||
                                              (dma_wants_memory_ | dma_written_) != 0);
    if (checks_dma) {
        follow_dma();
    }

    // With the bus and the DMA engine at rest, the devices would see nothing new after the edge.
    edge_is_put_off_ =
        design_.samples_inputs() && pending_.since == never && dma_lockstep_ && !checks_dma;
    if (!edge_is_put_off_) {
        design_.rise(now_);
    }
    sram_.respond();
    const bool well_formed = streams_.show(now_ + 1);
    if (checks_dma) {
        dma_lockstep_->compare_outputs(dma_irq_ != 0);
        if (!dma_lockstep_->fault().empty()) {
            fail("dma", dma_lockstep_->fault());
        }
    }
    if (!well_formed) {
        fail("dma", StreamPins::malformed);
    }
}

void RtlSoc::use_memories() {
    if (now_ >= kept_until_ && !data_is_waiting_) [[unlikely]] {
        kept_until_ = never;
        sram_.forget_kept();
    }
    data_is_waiting_ = has_wait_states_ && !wait_for_memory();
    sram_.access(!data_is_waiting_);
    // The cells may have changed by the time that the load retires.
    if (cpu_has_memory_ != 0 && !data_is_waiting_ &&
        sram_.data_offset() >= setup_.ram_cells.size()) {
        const RowAccess& row = sram_.last_access();
        std::array<std::uint8_t, RowAccess::size> bytes{};
        store_little_endian(bytes, row.data);
        cpu_lockstep_.note_access(setup_.memories.ram.base + row.address, bytes);
    }
}

/// Says whether the data port takes its request in this cycle.
bool RtlSoc::wait_for_memory() {
    const auto wait_at = [this](std::uint32_t offset) {
        return machine_.memory.wait_at(setup_.memories.ram.base + offset, false);
    };
    bool is_ready = true;
    if (cpu_has_memory_ != 0) {
        is_ready = data_wait_.accepts(now_, [&] { return wait_at(sram_.data_offset()); });
    } else if (dma_wants_memory_ != 0 && wait_at(sram_.data_offset()) != 0) {
        throw InputError{
            "the RTL of dma needs a memory with no wait states, and that at {:#010x} has some",
            setup_.memories.ram.base + sram_.data_offset()};
    }
    if (cpu_fetches_ != 0) {
        fetch_wait_.accepts(now_, [&] { return wait_at(sram_.fetch_offset()); });
    }
    return is_ready;
}

void RtlSoc::follow_bus() {
    if (pending_.since == never) {
        pending_ = {now_, cpu_address_, cpu_writes_ != 0};
    } else if (cpu_answered_ != 0) {
        ++device_accesses_;
        device_cycles_ += now_ + 1 - std::exchange(pending_.since, never);
    } else if (now_ - pending_.since >= patience) {
        fail("soc", fmt::format("port axi of the cpu gets no answer: the {} {:#010x} ({}) has "
                                "waited for {} cycles",
                                pending_.is_write ? "write to" : "read of", pending_.address,
                                setup_.name_at(pending_.address), patience));
    }
}

void RtlSoc::follow_dma() {
    std::optional<RowAccess> row;
    if (dma_wants_memory_ != 0 && cpu_has_memory_ == 0) {
        row = sram_.last_access();
        row->address += setup_.memories.ram.base;
        if (row->strobe != 0) {
            machine_.data_port.on_dma_write(row->address + std::countr_zero(row->strobe),
                                            std::popcount(row->strobe));
        }
    }
    const models::RegisterAccess write = ports_.shown_write();
    dma_lockstep_->edge(now_, dma_written_ != 0 ? &write : nullptr, cpu_has_memory_ == 0, row);
}

void RtlSoc::fail(std::string_view block, std::string_view fault) {
    failed_ = true;
    context_.fail(block, now_, fault);
}

}  // namespace pqvp::cosim
