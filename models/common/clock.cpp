#include "models/common/clock.h"

namespace pqvp::models {

Clock::Clock(const sc_core::sc_module_name& name, std::uint64_t hertz)
    : sc_module{name},
      hertz_{hertz},
      period_{sc_core::sc_time{1.0 / static_cast<double>(hertz), sc_core::SC_SEC}.value()} {
    for (Cycles cycles = 0; cycles < short_times_.size(); ++cycles) {
        short_times_[cycles] = sc_core::sc_time::from_value(cycles * period_.value());
    }
    SC_METHOD(catch_up);
    sensitive << edge_passed_;
}

void Clock::catch_up() {
    if (!follows_initiator_) {
        agenda_.run_before(cycle_at(sc_core::SC_ZERO_TIME));
        schedule();
    }
}

void Clock::schedule() {
    if (agenda_.next_due() < last_cycle()) {
        const sc_core::sc_time& now = sc_core::sc_time_stamp();
        edge_passed_.notify(std::max(to_time(agenda_.next_due() + 1), now) - now);
    }
}

}  // namespace pqvp::models
