#pragma once

#include <array>
#include <systemc>

#include "models/common/agenda.h"
#include "models/common/cycle.h"
#include "models/common/divisor.h"

namespace pqvp::models {

/// The SoC's clock. It never toggles: it converts between cycles and SystemC time, and keeps the
/// agenda in step with the kernel. The edge of cycle n comes at time (n + 1) periods.
///
/// One thread, the CPU's, may *lead*: it runs ahead of the kernel, edges included, but never past
/// the kernel's next pending activity. While none does, the kernel runs the edges, and a thread
/// that calls one of our parts waits for each edge that it needs.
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

    /// Rounded up.
    [[nodiscard]] Cycles cycles_for(const sc_core::sc_time& time) const {
        return (time.value() + period_.value() - 1) / period_;
    }

    /// The cycle that lies `delay` after the kernel's time.
    [[nodiscard]] Cycle cycle_at(const sc_core::sc_time& delay) const {
        return (simcontext()->time_stamp().value() + delay.value()) / period_;
    }

    /// From the kernel's time to the start of a cycle, or zero if that is past.
    [[nodiscard]] sc_core::sc_time delay_until(Cycle cycle) const {
        const sc_core::sc_time& now = simcontext()->time_stamp();
        return std::max(to_time(cycle), now) - now;
    }

    /// Notifies a process for the start of a cycle. No leader passes that time before it has run.
    void notify(sc_core::sc_event& event, Cycle cycle);

    /// For the CPU's constructor. Throws if the clock has a leader already.
    void accept_leader();

    /// The leader has done all that comes before this cycle. It lets the kernel get there, and
    /// everything happen that is due until then.
    void meet_kernel(Cycle cycle);

    /// The leader is about to wait for a reason of its own. It leads again from meet_kernel().
    void stand_by() { leading_ = false; }

    /// A target brackets each call with these two. A thread that does not lead first waits for its
    /// `delay`, and then for each edge that the target runs.
    void arrive(sc_core::sc_time& delay) {
        if (!leading_) {
            follow(delay);
        }
    }
    void depart() {
        if (!leading_) {
            leave_edges_to_kernel();
        }
    }

    /// The span of a call to a stranger. The kernel first catches up with `delay`.
    class Visit {
    public:
        Visit(Clock& clock, sc_core::sc_time& delay);
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit();

    private:
        Clock& clock_;
        bool by_leader_;
    };

private:
    [[nodiscard]] bool can_wait() const;
    void lead();
    void follow(sc_core::sc_time& delay);
    void pass_horizon(Cycle horizon);
    void leave_edges_to_kernel();
    void run_due_edges();

    std::uint64_t hertz_;
    Divisor period_;                               ///< In units of SystemC's resolution.
    std::array<sc_core::sc_time, 8> short_times_;  ///< Making an sc_time is a library call.
    Agenda agenda_;
    sc_core::sc_event edge_passed_;
    bool has_leader_ = false;
    bool leading_ = false;  ///< Only while the leader's thread runs.
};

}  // namespace pqvp::models
