#include "models/common/clock.h"

namespace pqvp::models {

Clock::Clock(const sc_core::sc_module_name& name, std::uint64_t hertz)
    : sc_module{name}, hertz_{hertz}, period_{1.0 / static_cast<double>(hertz), sc_core::SC_SEC} {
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
