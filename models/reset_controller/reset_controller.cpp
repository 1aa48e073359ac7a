#include "models/reset_controller/reset_controller.h"

namespace pqvp::models {

namespace offsets = regs::reset_controller::offset;
using regs::reset_controller::Cause;
using regs::reset_controller::Key;

Cause ResetController::code_of(ResetCause cause) {
    return cause == ResetCause::software   ? Cause::software
           : cause == ResetCause::watchdog ? Cause::watchdog
                                           : Cause::finisher;
}

std::uint32_t ResetController::read(std::uint32_t offset, Cycle /*now*/) const {
    switch (offset) {
        case offsets::cause: return static_cast<std::uint32_t>(cause_);
        case offsets::count: return count_;
        case offsets::scratch: return scratch_;
        default: return 0;
    }
}

void ResetController::write(std::uint32_t offset, std::uint32_t value, Cycle /*now*/) {
    if (offset == offsets::request && Key{value} == Key::reset) {
        requested_ = true;
    } else if (offset == offsets::scratch) {
        scratch_ = value;
    }
}

void ResetController::reset(ResetCause cause) {
    requested_ = false;
    cause_ = code_of(cause);
    ++count_;
}

}  // namespace pqvp::models
