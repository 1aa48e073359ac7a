#pragma once

#include <cstdint>

#include "cosim/rtl/plugin/plugin.h"
#include "cosim/rtl/run/rtl_run.h"

namespace pqvp::cosim {

/// A plug-in with the pins `clk_i` and `rst_ni`. One cycle is: set the inputs, settle(), sample
/// the outputs, rise(). An input that changes between the two needs an eval().
class ClockedDesign : public Plugin {
public:
    ClockedDesign(Design design, RtlRun& run);
    ClockedDesign(const ClockedDesign&) = delete;
    ClockedDesign& operator=(const ClockedDesign&) = delete;
    ~ClockedDesign();

    void settle(Cycle now) { half_cycle(now, false); }
    void rise(Cycle now) { half_cycle(now, true); }

    /// Holds the reset for two cycles, outside simulated time. Assertions count from its end.
    void reset();

    /// For a cycle outside simulated time, which the waveform does not show.
    static constexpr Cycle off_clock = never;

private:
    void half_cycle(Cycle now, bool high) {
        clock_ = high ? 1 : 0;
        eval();
        if (waveform_ != nullptr && now != off_clock && waveform_->records(now)) {
            dump(waveform_->picoseconds(now, high));
        }
    }

    std::uint8_t& clock_ = pin<std::uint8_t>("clk_i", 1);
    std::uint8_t& not_reset_ = pin<std::uint8_t>("rst_ni", 1);
    RtlRun& run_;
    Waveform* waveform_ = run_.waveform();
};

}  // namespace pqvp::cosim
