#include "models/nonvolatile/controllers.h"

#include <algorithm>

namespace pqvp::models {

// The two maps include the same file, so that of the flash names the shared registers.
namespace offsets = regs::flash::offset;
namespace field = regs::flash::field;
using regs::flash::Error;
using regs::flash::Operation;

void Programmer::State::end() {
    running = Pulse::Kind::none;
    ends_at = never;
    done = true;
    data = 0;
}

Programmer::State Programmer::state_at(Cycle now) const {
    State state = state_;
    if (now >= state.ends_at) {
        state.end();
    }
    return state;
}

std::uint32_t Programmer::read(std::uint32_t offset, Cycle now) const {
    const State state = state_at(now);
    switch (offset) {
        case offsets::status:
            return field::status_busy.make(state.running != Pulse::Kind::none) |
                   field::status_done.make(state.done) |
                   field::status_error.make(static_cast<std::uint32_t>(state.error));
        case offsets::irq_enable: return field::irq_enable_done.make(state.irq_enabled);
        case offsets::address: return state.address;
        case offsets::data: return state.data;
        case offsets::size: return geometry_.size;
        default: return 0;
    }
}

void Programmer::write(std::uint32_t offset, std::uint32_t value, Cycle now) {
    state_ = state_at(now);
    if (offset == offsets::irq_enable) {
        state_.irq_enabled = field::irq_enable_done.get(value) != 0;
    } else if (state_.running != Pulse::Kind::none) {
        if (offset == offsets::command || offset == offsets::address || offset == offsets::data) {
            state_.error = Error::overrun;
        }
    } else if (offset == offsets::address) {
        state_.address = value;
    } else if (offset == offsets::data) {
        state_.data = value;
    } else if (offset == offsets::command) {
        start(Operation{value}, now);
    }
}

void Programmer::start(Operation operation, Cycle now) {
    state_.done = false;
    state_.error = operation == Operation::acknowledge ? Error::none : check(operation);
    if (state_.error != Error::none) {
        state_.end();
    } else if (operation == Operation::program) {
        state_.running = Pulse::Kind::program;
        state_.ends_at = now + 1 + geometry_.program_cycles;
    } else if (operation == Operation::erase) {
        state_.running = Pulse::Kind::erase;
        state_.ends_at = now + 1 + geometry_.erase_cycles;
    }
}

Error Programmer::check(Operation operation) const {
    const std::uint32_t unit = operation == Operation::program ? Geometry::word_size
                               : operation == Operation::erase ? geometry_.sector_size
                                                               : 0;
    if (unit == 0) {
        return Error::bad_command;
    }
    if (state_.address % unit != 0 || state_.address >= geometry_.size) {
        return Error::bad_address;
    }
    return is_locked(state_.address) ? Error::locked : Error::none;
}

Controller::Outputs Programmer::outputs(Cycle now) const {
    const State state = state_at(now);
    return {.irq = state.done && state.irq_enabled,
            .pulse = state.running != Pulse::Kind::none
                         ? Pulse{state.running, state.address, state.data}
                         : Pulse{}};
}

std::uint32_t FlashController::read(std::uint32_t offset, Cycle now) const {
    switch (offset) {
        case offsets::sector_size: return geometry().sector_size;
        case offsets::protected_size: return protected_size_;
        default: return Programmer::read(offset, now);
    }
}

void FlashController::write(std::uint32_t offset, std::uint32_t value, Cycle now) {
    if (offset == offsets::protected_size) {
        protected_size_ = std::max(protected_size_, value);
    }
    Programmer::write(offset, value, now);
}

void FlashController::reset(ResetCause cause) {
    Programmer::reset(cause);
    protected_size_ = 0;
}

std::uint32_t OtpController::read(std::uint32_t offset, Cycle now) const {
    switch (offset) {
        case regs::otp::offset::locks: return fuses_.locks();
        case regs::otp::offset::hidden: return hidden_;
        default: return Programmer::read(offset, now);
    }
}

void OtpController::write(std::uint32_t offset, std::uint32_t value, Cycle now) {
    hidden_ |= offset == regs::otp::offset::hidden ? value : 0;
    Programmer::write(offset, value, now);
}

void OtpController::reset(ResetCause cause) {
    Programmer::reset(cause);
    hidden_ = 0;
}

Controller::Outputs OtpController::outputs(Cycle now) const {
    Outputs pins = Programmer::outputs(now);
    pins.hidden_regions = hidden_;
    return pins;
}

}  // namespace pqvp::models
