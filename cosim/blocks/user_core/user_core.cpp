#include "cosim/blocks/user_core/user_core.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cosim/attach/attached_design.h"
#include "cosim/blocks/user_core/core_port.h"
#include "cosim/blocks/user_core/user_lockstep.h"

namespace pqvp::cosim {
namespace {

/// A core that has done nothing for so long around a `wfi` sleeps, and has not taken it for a
/// `nop`.
constexpr Cycles cycles_to_fall_asleep = 256;

/// A core with no RVFI may be computing from its cache, so its silence counts only after this.
constexpr Cycles longest_unchecked_silence = Cycles{1} << 22;

void check_ports(const RtlDescription& description, const std::vector<BusPort>& ports) {
    std::vector<std::string> names;
    for (const BusPort& port : ports) {
        names.push_back(fmt::format("the {} '{}'", port.kind(), port.name));
    }
    const auto is_for_memory = [](const BusPort& port) {
        return port.side == Side::manager && port.protocol->family != Protocol::Family::stream;
    };
    const auto writes = [](const BusPort& port) { return port.supports(SignalRule::Need::writes); };
    if (ports.size() > 2 || !std::ranges::all_of(ports, is_for_memory) ||
        std::ranges::none_of(ports, writes)) {
        throw description.error_at(
            description.buses.front().line,
            fmt::format("a core must have one or two manager ports, of which one can write, and no "
                        "others; it has {}",
                        fmt::join(names, ", and ")));
    }
}

/// Between calls, the cycles before now_ have had their edges.
class AttachedCore final : public UserCore {
public:
    AttachedCore(models::Machine& machine, const RtlDescription& description, RtlRun& run,
                 std::vector<models::AddressRange> byte_devices)
        : machine_{machine},
          description_{description},
          attached_{description, run, core_roles()},
          bus_{machine, std::move(byte_devices)} {
        if (description.clock_divider != 1) {
            throw description.error_at(description.line,
                                       "a core has no `clock_divider`: its clock is the board's");
        }
        check_ports(description, attached_.ports());
        if (description.idle) {
            idle_ =
                attached_.wiring().take(*description.idle, Wiring::Direction::output, 1).signal();
        }
        rvfi_ = RvfiPins::find(description, attached_.wiring());
    }

    [[nodiscard]] bool has_rvfi() const override { return rvfi_.has_value(); }
    [[nodiscard]] std::optional<Cycle> reached() const override { return now_; }

    void run(Cycle end) override {
        while (hart_.cycle < end && !machine_.control.halted()) {
            step();
        }
    }

    bool reset(Cycle first) override {
        prepare(first);
        design_.reset();
        return true;
    }

    void step() override {
        if (ports_.empty()) [[unlikely]] {
            prepare(0);
            attached_.start();
        }
        const std::optional<Verdict>& verdict = machine_.control.verdict();
        while (!cycle() && !verdict) {
        }
        // The store that has ended the run is still to be checked, and all before it.
        while (verdict && (verdict->passed() || verdict->firmware_status) && lockstep_ &&
               bus_.log->has_unretired_writes()) {
            cycle();
        }
    }

private:
    /// The hart is at the firmware's entry by now.
    void prepare(Cycle first) {
        now_ = first_ = bus_.busy_until = first;
        waited_ = 0;
        bus_.boot = {};
        ports_.clear();
        for (const BusPort& port : attached_.ports()) {
            ports_.push_back(std::make_unique<CorePort>(port, bus_, attached_.ports().size() == 1));
        }
        if (rvfi_) {
            lockstep_ = std::make_unique<UserLockstep>(machine_, *rvfi_, bus_.boot, differences_);
            bus_.log = &lockstep_->bus_log();
        } else {
            hart_.mie = interrupts_.wired();  // Any of them may wake it.
        }
    }

    /// Says whether the hart has moved on.
    bool cycle() {
        const Cycle now = bus_.now = now_++;
        machine_.agenda.run_before(now);
        if (const std::uint32_t levels = machine_.interrupts.levels_at(now); levels != levels_) {
            interrupts_.drive(levels_ = levels);
            bus_.busy_until = std::max(bus_.busy_until, now);
        }
        design_.settle(now);
        const bool has_retired = lockstep_ && lockstep_->follow(now, levels_);
        for (const auto& port : ports_) {
            port->responder().sample();
        }
        design_.rise(now);
        for (const auto& port : ports_) {
            port->responder().drive();
            if (const std::string& fault = port->responder().fault(); !fault.empty()) [[unlikely]] {
                fail(fault);
            }
        }
        if (design_.failed()) [[unlikely]] {
            fail(design_.failure());
        }
        if (const std::uint32_t lines = levels_ & hart_.mie & ~interrupts_.wired(); lines != 0) {
            throw interrupts_.lacks(lines);
        }
        if (!bus_.boot.has_begun()) [[unlikely]] {
            return await_first_fetch(now);
        }
        if (has_retired) {
            waited_ = 0;
            return true;
        }
        return lockstep_ ? await_record(now) : follow_unchecked(now);
    }

    bool await_first_fetch(Cycle now) {
        if (now - first_ > description_.bus_options.timeout) {
            const std::vector<std::string> open = attached_.wiring().open_inputs();
            throw description_.error_at(
                description_.line,
                fmt::format("the core fetches nothing in its first {} cycles; check its reset{}",
                            description_.bus_options.timeout,
                            open.empty() ? ""
                                         : fmt::format(", and whether `tie` must set one of {}",
                                                       fmt::join(open, ", "))));
        }
        return false;
    }

    bool await_record(Cycle now) {
        const bool is_quiet =
            now > std::max(lockstep_->last_record(), bus_.busy_until) + cycles_to_fall_asleep;
        if (hart_.asleep || (is_quiet && (levels_ & hart_.mie) == 0 && lockstep_->is_at_wfi())) {
            sleep(now, is_quiet);
            return true;
        }
        // The time for which a memory or a device holds it is no fault of the core's.
        waited_ += bus_.busy_until <= now + 1 ? 1 : 0;
        if (waited_ > description_.bus_options.timeout) {
            lockstep_->give_up();
        }
        return false;
    }

    void sleep(Cycle now, bool is_quiet) {
        hart_.cycle = now;
        if ((levels_ & hart_.mie) != 0) {
            hart_.asleep = false;
            machine_.report_wake();
        } else if (is_quiet || is_idle()) {
            skip_to(machine_.next_chance_to_wake(now));
        }
    }

    bool follow_unchecked(Cycle now) {
        hart_.cycle = now;
        const bool is_silent = now > bus_.busy_until + longest_unchecked_silence;
        if (!is_silent && (now < bus_.busy_until + cycles_to_fall_asleep || !is_idle())) {
            return true;
        }
        if (hart_.mie != 0 && machine_.next_event() < machine_.end_of_time) {
            skip_to(machine_.next_chance_to_wake(now));
        } else if (is_silent) {
            machine_.control.finish(
                {Status::crash, fmt::format("the core has been silent since cycle {}, and no "
                                            "interrupt is to come",
                                            bus_.busy_until)});
        }
        return true;
    }

    /// The clock stops only for a core that says that it is idle.
    void skip_to(Cycle next) {
        if (is_idle()) {
            now_ = std::max(now_, next);
        }
    }

    [[nodiscard]] bool is_idle() const {
        return idle_.high() && std::ranges::none_of(ports_, [](const auto& port) {
                   return port->responder().busy();
               });
    }

    /// A reset of the wrong polarity lets the core run before its time, and stops it now.
    void fail(const std::string& fault) {
        if (bus_.now <= 1) {
            throw description_.error_at(description_.line,
                                        fmt::format("at the start, {}; check its reset", fault));
        }
        differences_.report(fmt::format("cycle {}: {}", bus_.now, fault));
    }

    models::Machine& machine_;
    models::Hart& hart_ = machine_.hart;
    const RtlDescription& description_;
    AttachedDesign attached_;
    ClockedDesign& design_ = attached_.design();
    InterruptPins interrupts_{description_, attached_.wiring()};
    Differences differences_{machine_.control};
    CoreBus bus_;
    std::vector<std::unique_ptr<CorePort>> ports_;
    Signal idle_;
    std::optional<RvfiPins> rvfi_;
    std::unique_ptr<UserLockstep> lockstep_;

    Cycle now_ = 0;
    Cycle first_ = 0;    ///< After the last reset.
    Cycles waited_ = 0;  ///< For the next record.
    std::uint32_t levels_ = 0;
};

}  // namespace

std::unique_ptr<UserCore> make_user_core(models::Machine& machine,
                                         const RtlDescription& description, RtlRun& run,
                                         std::vector<models::AddressRange> byte_devices) {
    return std::make_unique<AttachedCore>(machine, description, run, std::move(byte_devices));
}

}  // namespace pqvp::cosim
