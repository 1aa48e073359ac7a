#pragma once

#include <cstdint>

#include "cosim/rtl/plugin/plugin.h"
#include "models/common/cycle.h"

namespace pqvp::cosim {

/// A memory's wait states, on the ready pin of a port whose request stands until that is high.
class PortWait {
public:
    PortWait(Plugin& design, std::string_view ready_pin)
        : design_{design}, ready_{design.pin<std::uint8_t>(ready_pin, 1)} {
        reset();
    }

    /// Before the design settles in this cycle.
    void drive(Cycle now) { ready_ = ready_at_ == never || now >= ready_at_ ? 1 : 0; }

    /// After it has, in a cycle with a request: whether memory takes it at the coming edge.
    /// `begin` is called in the request's first cycle, and gives its wait states.
    bool accepts(Cycle now, auto begin) {
        if (ready_at_ == never) {
            ready_at_ = now + begin();
            if (ready_at_ != now) {
                ready_ = 0;
                design_.eval();
            }
        }
        ready_at_ = ready_ != 0 ? never : ready_at_;
        return ready_ != 0;
    }

    void reset() {
        ready_at_ = never;
        ready_ = 1;
    }

private:
    Plugin& design_;
    std::uint8_t& ready_;
    Cycle ready_at_ = never;  ///< For the request under way.
};

}  // namespace pqvp::cosim
