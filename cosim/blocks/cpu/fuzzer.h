#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/parameters.h"
#include "cosim/rtl/plugin/design.h"
#include "models/common/cycle.h"
#include "models/cpu/core_description.h"

namespace pqvp::cosim {

class RtlRun;

struct CpuTrial {
    std::uint64_t instructions = 0;
    Cycles cycles = 0;  ///< On the interpreter.
    Cycles rtl_cycles = 0;
    std::optional<std::string> failure;  ///< The first difference.
};

/// Runs the random program of the run's seed on the interpreter, on the translator and, unless
/// `rtl` is null, on the RTL in lockstep. All must agree on every register, byte, device access and
/// cycle. The seed chooses the wait states too.
CpuTrial try_random_program(RtlRun& rtl_run, const Parameters& cpu, const RtlSources* rtl,
                            const models::CoreDescription& description = {});

}  // namespace pqvp::cosim
