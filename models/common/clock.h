#pragma once

#include <array>
#include <systemc>

#include "models/common/agenda.h"
#include "models/common/cycle.h"
#include "models/common/divisor.h"

namespace pqvp::models {

/// The SoC's clock. It never toggles: it converts between cycles and SystemC time, and keeps the
/// agenda in step with the kernel.
class Clock final : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Clock);
    Clock(const sc_core::sc_module_name& name, std::uint64_t hertz);

    [[nodiscard]] std::uint64_t hertz() const { return hertz_; }
    [[nodiscard]] Agenda& agenda() { return agenda_; }

    /// The last cycle that SystemC time can express.
    [[nodiscard]] Cycle last_cycle() const { return never / period_ - 1; }

    [[nodiscard]] sc_core::sc_time to_time(Cycles cycles) const {
        return cycles < short_times_.size()
                   ? short_times_[cycles]
                   : sc_core::sc_time::from_value(cycles * period_.value());
    }

    [[nodiscard]] Cycles cycles_in(const sc_core::sc_time& time) const {
        return time.value() / period_.value();
    }

    /// The cycle that lies `delay` after the kernel's time.
    [[nodiscard]] Cycle cycle_at(const sc_core::sc_time& delay) const {
        return (simcontext()->time_stamp().value() + delay.value()) / period_;
    }

    /// Declares that an initiator runs the agenda as it goes, so the kernel need not.
    void follow_initiator() { follows_initiator_ = true; }

    /// To be called after anything from outside may have set an alarm.
    void agenda_changed() {
        if (!follows_initiator_) {
            schedule();
        }
    }

private:
    void catch_up();
    void schedule();

    std::uint64_t hertz_;
    Divisor period_;                               ///< In units of SystemC's resolution.
    std::array<sc_core::sc_time, 8> short_times_;  ///< Making an sc_time is a library call.
    Agenda agenda_;
    sc_core::sc_event edge_passed_;
    bool follows_initiator_ = false;
};

}  // namespace pqvp::models
