#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cosim/blocks/cpu/lockstep.h"
#include "cosim/blocks/cpu/port_wait.h"
#include "cosim/blocks/system/context.h"
#include "cosim/blocks/system/dma_lockstep.h"
#include "cosim/blocks/system/soc_ports.h"
#include "cosim/rtl/run/clocked_design.h"
#include "cosim/transactors/serial_pins.h"
#include "cosim/transactors/sram_pins.h"
#include "models/common/interrupt_line.h"
#include "models/cpu/core.h"

namespace pqvp::cosim {

struct SocSetup {
    Parameters bus;
    Parameters dma;
    Cycles timer_divider = 1;
    DmaMemories memories;
    std::span<std::uint8_t> ram_cells;
    std::vector<ByteView> rom_cells;  ///< In the order of `memories`.
    models::Console& console;
    std::function<std::string(std::uint32_t address)> name_at;  ///< For messages.
};

/// rtl/soc in the place of the hart's engine and of all system blocks, in lockstep with the
/// machine's hart. The devices on its ports are clocked by the agenda, so only while they are busy.
///
/// Between calls, the design has settled in cycle now_, and that cycle's edge is still to come.
class RtlSoc final : public models::Core {
public:
    /// Throws InputError if the RTL does not compile or has the wrong pins.
    RtlSoc(models::Machine& machine, const RtlContext& context, SocSetup setup);

    /// The design that the parameters ask for.
    static Design design_of(const Parameters& cpu, const Parameters& bus, const Parameters& dma,
                            RtlSources sources);

    void connect(models::AddressRange window, models::RegisterPort& device) {
        ports_.connect(window, device);
    }
    void attach(models::AddressRange window, models::StreamLink& link);

    /// For InterruptLine::connect().
    [[nodiscard]] models::InterruptLine::Listener interrupt_input(unsigned source);

    /// These cells of a flash or an OTP are about to change, for reads that begin in cycle `from`.
    /// The devices' edge runs before ours, which must not see that yet.
    void keep_until(models::AddressRange cells, Cycle from);

    void run(Cycle end) override;
    void step() override;
    bool reset(Cycle first) override;

    /// The hart's accesses to devices, and their cycles from request to response.
    [[nodiscard]] std::uint64_t device_accesses() const { return device_accesses_; }
    [[nodiscard]] Cycles device_cycles() const { return device_cycles_; }

private:
    struct PendingAccess {
        Cycle since = never;
        std::uint32_t address = 0;
        bool is_write = false;
    };

    [[nodiscard]] std::uint8_t& bit(std::string_view name) const {
        return design_.pin<std::uint8_t>(name, 1);
    }

    void boot(Cycle first);
    void sleep();
    Cycle sleep_until_stirred(Cycle first);
    void set_wake_alarms();
    void run_devices(Cycle now);
    bool settle(Cycle now);
    void end_cycle();
    void use_memories();
    bool wait_for_memory();
    void follow_bus();
    void follow_dma();
    void fail(std::string_view block, std::string_view fault);

    models::Machine& machine_;
    RtlContext context_;
    SocSetup setup_;
    ClockedDesign design_;
    Lockstep cpu_lockstep_{machine_, design_};
    SramPins sram_{design_, setup_.ram_cells};
    PortWait fetch_wait_{design_, "sram_fetch_ready_i"};
    PortWait data_wait_{design_, "sram_ready_i"};
    bool has_wait_states_ = false;
    bool data_is_waiting_ = false;
    Cycle kept_until_ = never;
    SerialPins line_{design_, setup_.console};
    SocPorts ports_{design_};
    StreamPins streams_{design_};
    std::optional<DmaLockstep> dma_lockstep_;

    std::uint64_t& cycle_ = design_.pin<std::uint64_t>("cycle_i", 64);
    std::uint64_t& ticks_ = design_.pin<std::uint64_t>("ticks_i", 64);
    std::uint8_t& tick_ = bit("tick_i");
    const std::uint64_t& quiet_ticks_ = design_.pin<std::uint64_t>("quiet_ticks_o", 64);
    const std::uint8_t& wake_lines_ = design_.pin<std::uint8_t>("wake_lines_o", 3);
    const std::uint8_t& idle_ = bit("idle_o");
    std::span<std::uint32_t> interrupts_ = design_.wide_pin("interrupts_i", 96);
    const std::uint8_t& cpu_fetches_ = bit("sram_fetch_request_o");
    const std::uint8_t& cpu_writes_ = bit("probe_cpu_writes_o");
    const std::uint8_t& cpu_reads_ = bit("probe_cpu_reads_o");
    const std::uint32_t& cpu_address_ = design_.pin<std::uint32_t>("probe_cpu_address_o", 32);
    const std::uint8_t& cpu_answered_ = bit("probe_cpu_answered_o");
    const std::uint8_t& cpu_has_memory_ = bit("probe_cpu_has_memory_o");
    const std::uint8_t& dma_wants_memory_ = bit("probe_dma_wants_memory_o");
    const std::uint8_t& dma_written_ = bit("probe_dma_written_o");
    const std::uint8_t& dma_irq_ = bit("probe_dma_irq_o");

    /// Each of these, and each interrupt input, stirs a SoC whose clock has stopped.
    models::Alarm beat_alarm_;
    models::Alarm timer_alarm_;
    models::Alarm console_alarm_;
    bool stirred_ = false;

    Cycle now_ = never;
    bool edge_is_put_off_ = false;                    ///< From end_cycle() to settle().
    Cycle next_tick_ = 0;                             ///< The first cycle with other `ticks_i`.
    Cycle next_poll_ = never;                         ///< Of the console.
    std::array<std::uint32_t, 3> next_interrupts_{};  ///< From the next cycle on.
    PendingAccess pending_;
    std::uint64_t device_accesses_ = 0;
    Cycles device_cycles_ = 0;
    bool failed_ = false;
};

}  // namespace pqvp::cosim
