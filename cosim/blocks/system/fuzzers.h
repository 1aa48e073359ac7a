#pragma once

#include <cstdint>
#include <functional>

#include "base/parameters.h"
#include "base/verdict.h"
#include "cosim/rtl/plugin/design.h"
#include "cosim/rtl/run/rtl_run.h"

namespace pqvp::cosim {

struct SystemFuzzJob {
    Parameters parameters;
    RtlSources sources;
    RtlRun& run;  ///< With the seed.
    std::uint64_t count = 0;
    std::function<void(std::uint64_t done)> on_progress;
};

struct SystemFuzzOutcome {
    Verdict verdict;
    std::uint64_t operations = 0;
    Cycles cycles = 0;
    unsigned twins = 0;  ///< Searches for data that was left behind; see residue().
};

/// An operation is a burst of transfers from two managers that compete, or one transfer alone,
/// which must take the cycles of the model.
SystemFuzzOutcome fuzz_bus(const SystemFuzzJob& job);

/// An operation is a chain on each channel, whose bytes are checked against a plain copy, or a
/// burst of careless register accesses. In both the model runs in lockstep.
SystemFuzzOutcome fuzz_dma(const SystemFuzzJob& job);

}  // namespace pqvp::cosim
