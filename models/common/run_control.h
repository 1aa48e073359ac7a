#pragma once

#include <optional>
#include <utility>

#include "base/verdict.h"

namespace pqvp::models {

/// Lets any part of the SoC end or pause the run. The CPU obeys after its current instruction.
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
    void pause() { halted_ = true; }
    void resume() { halted_ = verdict_.has_value(); }

    [[nodiscard]] bool halted() const { return halted_; }
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }

private:
    bool halted_ = false;
    std::optional<Verdict> verdict_;
};

}  // namespace pqvp::models
