#include "cosim/rtl/run/clocked_design.h"

#include <utility>

namespace pqvp::cosim {
namespace {

Design traced_if(bool tracing, Design design) {
    design.tracing = tracing;
    return design;
}

}  // namespace

ClockedDesign::ClockedDesign(Design design, RtlRun& run)
    : Plugin{traced_if(run.waveform() != nullptr, std::move(design)), run.seed()}, run_{run} {
    run_.add(*this);
}

ClockedDesign::~ClockedDesign() {
    run_.remove(*this);
}

void ClockedDesign::reset() {
    // An asynchronous reset acts on its falling edge.
    not_reset_ = 1;
    settle(off_clock);
    not_reset_ = 0;
    for (int cycle = 0; cycle < 2; ++cycle) {
        settle(off_clock);
        rise(off_clock);
    }
    not_reset_ = 1;
    start_checks();
}

}  // namespace pqvp::cosim
