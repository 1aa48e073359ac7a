#include "models/common/clock.h"

#include <stdexcept>
#include <utility>

namespace pqvp::models {
namespace {

using sc_core::SC_ZERO_TIME;

/// Two leaders, each of its own clock, would wait for each other's delta cycles for ever.
constexpr unsigned most_delta_cycles = 1000;

}  // namespace

Clock::Clock(const sc_core::sc_module_name& name, std::uint64_t hertz)
    : sc_module{name},
      hertz_{hertz},
      period_{sc_core::sc_time{1.0 / static_cast<double>(hertz), sc_core::SC_SEC}.value()} {
    for (Cycles cycles = 0; cycles < short_times_.size(); ++cycles) {
        short_times_[cycles] = sc_core::sc_time::from_value(cycles * period_.value());
    }
    agenda_.on_horizon = [this](Cycle horizon) { pass_horizon(horizon); };
    SC_METHOD(run_due_edges);
    sensitive << edge_passed_;
}

void Clock::notify(sc_core::sc_event& event, Cycle cycle) {
    event.notify(delay_until(cycle));
    if (leading_) {
        agenda_.set_horizon(std::min(agenda_.horizon(), std::max<Cycle>(cycle, 1) - 1));
    }
}

void Clock::accept_leader() {
    if (std::exchange(has_leader_, true)) {
        throw std::logic_error{std::string{name()} + ": each CPU needs a Clock of its own"};
    }
}

void Clock::meet_kernel(Cycle cycle) {
    leading_ = false;
    if (const sc_core::sc_time delay = delay_until(cycle); delay != SC_ZERO_TIME) {
        sc_core::wait(delay);
    }
    unsigned deltas = 0;
    while (sc_core::sc_pending_activity_at_current_time() && ++deltas < most_delta_cycles) {
        sc_core::wait(SC_ZERO_TIME);
    }
    lead();
    agenda_.set_horizon(std::max(agenda_.horizon(), cycle));
}

void Clock::lead() {
    leading_ = true;
    edge_passed_.cancel();
    const sc_core::sc_time next = sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity();
    agenda_.set_horizon(next < sc_core::sc_max_time() ? std::max<Cycle>(cycles_for(next), 1) - 1
                                                      : never);
}

bool Clock::can_wait() const {
    const sc_core::sc_curr_proc_kind kind = simcontext()->get_curr_proc_info()->kind;
    return sc_core::sc_get_status() == sc_core::SC_RUNNING && kind == sc_core::SC_THREAD_PROC_ &&
           !agenda_.is_ringing();
}

void Clock::follow(sc_core::sc_time& delay) {
    if (agenda_.is_ringing()) {
        return;
    }
    if (can_wait() && delay != SC_ZERO_TIME) {
        leave_edges_to_kernel();
        sc_core::wait(std::exchange(delay, SC_ZERO_TIME));
    }
    agenda_.set_horizon(can_wait() ? cycle_at(SC_ZERO_TIME) : never);
}

void Clock::pass_horizon(Cycle horizon) {
    if (leading_) {
        return meet_kernel(horizon + 1);
    }
    if (can_wait()) {
        sc_core::wait(delay_until(horizon + 1));
        agenda_.set_horizon(horizon + 1);
    }
}

void Clock::leave_edges_to_kernel() {
    if (agenda_.is_ringing()) {
        return;
    }
    agenda_.set_horizon(never);
    if (agenda_.next_due() < last_cycle()) {
        edge_passed_.notify(delay_until(agenda_.next_due() + 1));
    }
}

void Clock::run_due_edges() {
    agenda_.set_horizon(never);
    agenda_.run_before(cycle_at(SC_ZERO_TIME));
    leave_edges_to_kernel();
}

Clock::Visit::Visit(Clock& clock, sc_core::sc_time& delay)
    : clock_{clock}, by_leader_{clock.leading_ && !clock.agenda_.is_ringing()} {
    if (by_leader_) {
        const Cycle cycle = clock_.cycle_at(std::exchange(delay, SC_ZERO_TIME));
        clock_.agenda_.run_before(cycle);
        clock_.meet_kernel(cycle);
        clock_.leading_ = false;
    }
    clock_.arrive(delay);
    clock_.depart();
}

Clock::Visit::~Visit() {
    if (by_leader_) {
        clock_.lead();
    }
}

}  // namespace pqvp::models
