#pragma once

#include <functional>
#include <utility>

#include "models/common/cycle.h"

namespace pqvp::models {

/// A level-sensitive wire. Unlike an sc_signal it carries the cycle of each change and needs no
/// delta cycle, so it works ahead of the kernel's time.
class InterruptLine {
public:
    /// Takes the new level, and the first cycle in which the wire has it.
    using Listener = std::function<void(bool level, Cycle from)>;

    void connect(Listener listener) {
        listener_ = std::move(listener);
        if (level_) {
            listener_(true, 0);
        }
    }

    void drive(bool level, Cycle from) {
        if (std::exchange(level_, level) != level && listener_) {
            listener_(level, from);
        }
    }

    [[nodiscard]] bool level() const { return level_; }

private:
    bool level_ = false;
    Listener listener_;
};

}  // namespace pqvp::models
