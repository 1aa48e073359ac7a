#include "models/watchdog/watchdog.h"

#include <algorithm>

namespace pqvp::models {

namespace offsets = regs::watchdog::offset;
namespace field = regs::watchdog::field;
using regs::watchdog::Key;

std::uint32_t Watchdog::remaining(Cycle now) const {
    return enabled() ? static_cast<std::uint32_t>(zero_at_ - std::min(now, zero_at_)) : 0;
}

std::uint32_t Watchdog::read(std::uint32_t offset, Cycle now) const {
    switch (offset) {
        case offsets::control:
            return field::control_enable.make(enabled()) | field::control_lock.make(locked_);
        case offsets::timeout: return timeout_;
        case offsets::warning: return warning_;
        case offsets::remaining: return remaining(now);
        default: return 0;
    }
}

void Watchdog::write(std::uint32_t offset, std::uint32_t value, Cycle now) {
    expired_ = expired_ || now >= zero_at_;
    const Cycle restarted = now + 1 + timeout_;
    if (offset == offsets::feed && Key{value} == Key::feed && enabled()) {
        zero_at_ = restarted;
    }
    if (locked_) {
        return;
    }
    if (offset == offsets::control) {
        zero_at_ = field::control_enable.get(value) == 0 ? never : enabled() ? zero_at_ : restarted;
        locked_ = field::control_lock.get(value) != 0;
    } else if (offset == offsets::timeout) {
        timeout_ = value;
    } else if (offset == offsets::warning) {
        warning_ = value;
    }
}

Controller::Outputs Watchdog::outputs(Cycle now) const {
    return {.irq = enabled() && remaining(now) < warning_,
            .requests_reset = expired_ || now > zero_at_};
}

Cycle Watchdog::next_change(Cycle now) const {
    if (!enabled() || now > zero_at_) {
        return never;
    }
    return zero_at_ + 1 - (remaining(now) < warning_ ? 0 : warning_);
}

}  // namespace pqvp::models
