#include "cosim/rtl/run/clocked_design.h"

#include "cosim/rtl/plugin/builder.h"

namespace pqvp::cosim {
namespace {

Design built_for(const RtlRun& run, Design design) {
    design.tracing = run.waveform() != nullptr;
    design.probing = run.probing;
    const bool names_signals =
        design.tracing || design.probing != Probing::none || coverage_folder();
    design.samples_inputs = design.samples_inputs && !names_signals;
    return design;
}

}  // namespace

ClockedDesign::ClockedDesign(const Design& design, RtlRun& run)
    : Plugin{built_for(run, design), run.seed()}, run_{run} {
    if (!design.project) {
        clocking_ = {.clocks = {&pin<std::uint8_t>("clk_i", 1)},
                     .resets = {Signal{find_pin("rst_ni", 1)}.inverted()}};
    }
    run_.add(*this);
}

ClockedDesign::~ClockedDesign() {
    run_.remove(*this);
}

void ClockedDesign::reset() {
    // An asynchronous reset acts on its edge.
    set_resets(false);
    settle(off_clock);
    set_resets(true);
    for (unsigned cycle = 0; cycle < clocking_.reset_cycles; ++cycle) {
        settle(off_clock);
        rise(off_clock);
    }
    set_resets(false);
    start_checks();
}

void ClockedDesign::set_resets(bool is_active) const {
    for (const Signal& reset : clocking_.resets) {
        reset.set(is_active);
    }
}

}  // namespace pqvp::cosim
