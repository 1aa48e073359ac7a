#pragma once

#include <optional>
#include <utility>

#include "base/verdict.h"
#include "models/common/cycle.h"

namespace pqvp::models {

enum class ResetCause { software, watchdog, finisher };

/// Lets any part of the SoC end or pause the run, or ask for a reset. The CPU obeys after its
/// current instruction.
class RunControl {
public:
    /// Ends the run. The first verdict stands.
    void finish(Verdict verdict) {
        if (!verdict_) {
            verdict_ = std::move(verdict);
        }
        halted_ = true;
    }

    /// For a check that can be made only once the run has ended. The firmware's own status
    /// gives way too, since a suite may expect it.
    void overturn_pass(Verdict verdict) {
        if (verdict_ && (verdict_->passed() || verdict_->firmware_status)) {
            verdict_ = std::move(verdict);
        }
    }

    /// Hands control to the host until resume(). No simulated time passes in between.
    void pause() { halted_ = paused_ = true; }
    void resume() {
        paused_ = false;
        halted_ = verdict_.has_value();
    }

    /// The request shows from cycle `from` on, and the first one stands. It halts the core, so
    /// that the CPU can plan for reset_due().
    void request_reset(ResetCause cause, Cycle from) {
        if (reset_due_ == never) {
            reset_due_ = from + 1;
            reset_cause_ = cause;
            halted_ = true;
        }
    }

    /// No instruction issues in this cycle or later, until the reset is over.
    [[nodiscard]] Cycle reset_due() const { return reset_due_; }
    [[nodiscard]] ResetCause reset_cause() const { return reset_cause_; }
    void end_reset() { reset_due_ = never; }

    /// Lifts a halt that was only for a reset. False if the run has ended or is paused.
    bool go_on() {
        halted_ = paused_ || verdict_;
        return !halted_;
    }

    [[nodiscard]] bool paused() const { return paused_; }

    [[nodiscard]] bool halted() const { return halted_; }
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }

    /// Whether a watchdog or a power cut may end a sleep that no interrupt can.
    bool may_end_sleep = false;

private:
    bool halted_ = false;
    bool paused_ = false;
    ResetCause reset_cause_{};
    Cycle reset_due_ = never;
    std::optional<Verdict> verdict_;
};

}  // namespace pqvp::models
