#include "cosim/bridge/clocked_design.h"

#include <utility>

namespace pqvp::cosim {
namespace {

Design traced_if(bool tracing, Design design) {
    design.tracing = tracing;
    return design;
}

}  // namespace

ClockedDesign::ClockedDesign(Design design, Waveform* waveform)
    : Plugin{traced_if(waveform != nullptr, std::move(design))}, waveform_{waveform} {
    if (waveform_ != nullptr) {
        waveform_->add(*this);
    }
}

ClockedDesign::~ClockedDesign() {
    if (waveform_ != nullptr) {
        waveform_->remove(*this);
    }
}

void ClockedDesign::reset() {
    // The reset must fall before the first clock edge, or assertions see the random start values.
    not_reset_ = 1;
    settle(off_clock);
    not_reset_ = 0;
    for (int cycle = 0; cycle < 2; ++cycle) {
        settle(off_clock);
        rise(off_clock);
    }
    not_reset_ = 1;
}

}  // namespace pqvp::cosim
