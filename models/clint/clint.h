#pragma once

#include "base/parameters.h"
#include "models/common/interrupt_ports.h"
#include "models/common/peripheral.h"
#include "models/regs/layout.h"

namespace pqvp::models {

/// The machine timer and the software interrupt. `mtime` is computed when it is asked for, and
/// one alarm marks the next change of the timer's line.
class Clint final : public Peripheral {
public:
    static constexpr std::uint32_t window_size = 0x1'0000;
    static const regs::Layout layout;
    static Parameters default_parameters();

    InterruptOutput software_irq{"software_irq", clock()};
    InterruptOutput timer_irq{"timer_irq",
                              clock()};  ///< High in each cycle in which mtime >= mtimecmp.

    Clint(const sc_core::sc_module_name& name, Clock& clock, const Parameters& parameters);

    [[nodiscard]] std::uint64_t mtime(Cycle now) const { return now / divider_ + mtime_offset_; }

    /// At the edge of `now`.
    void reset(Cycle now);

private:
    void add_halves(std::uint32_t offset, auto value, auto write);
    void update_timer(Cycle from);

    Divisor divider_;
    std::uint64_t last_tick_;
    std::uint64_t mtime_offset_ = 0;
    std::uint64_t mtimecmp_ = 0;
    Alarm alarm_;
};

}  // namespace pqvp::models
