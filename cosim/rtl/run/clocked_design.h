#pragma once

#include <cstdint>
#include <vector>

#include "cosim/rtl/plugin/plugin.h"
#include "cosim/rtl/plugin/signal.h"
#include "cosim/rtl/run/rtl_run.h"

namespace pqvp::cosim {

struct Clocking {
    std::vector<std::uint8_t*> clocks;  ///< All have the same edges.
    std::vector<Signal> resets;         ///< Active high.
    unsigned reset_cycles = 2;
};

/// A plug-in with a clock. One cycle is: set the inputs, settle(), sample the outputs, rise(). An
/// input that changes between the two needs an eval().
class ClockedDesign : public Plugin {
public:
    /// Our own designs have the pins `clk_i` and `rst_ni`. A project needs set_clocking().
    ClockedDesign(const Design& design, RtlRun& run);
    ClockedDesign(const ClockedDesign&) = delete;
    ClockedDesign& operator=(const ClockedDesign&) = delete;
    ~ClockedDesign();

    void set_clocking(Clocking clocking) { clocking_ = std::move(clocking); }

    void settle(Cycle now) { half_cycle(now, false); }
    void rise(Cycle now) {
        half_cycle(now, true);
        if (on_edge && now != off_clock) [[unlikely]] {
            on_edge(now);
        }
    }

    /// Ends one cycle and settles the next, whose inputs are on the pins. It needs
    /// samples_inputs(), and takes half the time of the two steps.
    void rise_and_settle() {
        set_clocks(true);
        eval();
        set_clocks(false);
        eval_clock();
    }

    /// Holds the reset for its cycles, outside simulated time. Assertions count from its end.
    void reset();

    /// For a cycle outside simulated time, which the waveform does not show.
    static constexpr Cycle off_clock = never;

private:
    void set_clocks(bool high) const {
        for (std::uint8_t* clock : clocking_.clocks) {
            *clock = high ? 1 : 0;
        }
    }

    void half_cycle(Cycle now, bool high) {
        set_clocks(high);
        eval();
        if (waveform_ != nullptr && now != off_clock && waveform_->records(now)) {
            dump(waveform_->picoseconds(now, high));
        }
    }

    void set_resets(bool is_active) const;

    Clocking clocking_;
    RtlRun& run_;
    Waveform* waveform_ = run_.waveform();
};

}  // namespace pqvp::cosim
