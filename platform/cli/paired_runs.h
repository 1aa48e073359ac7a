#pragma once

#include <optional>

#include "base/spool.h"
#include "platform/cli/workload.h"

namespace pqvp::cli {

/// One workload on the models, and again with RTL, on the same console input and entropy.
struct PairedRuns {
    platform::RunResult tlm;
    std::optional<platform::RunResult> rtl;  ///< Empty if the first run did not reach its end.
    std::set<std::string> swapped;
    Spool tlm_log;
    Spool rtl_log;
};

/// With `swap_used`, each accelerator that the first run uses is added to the RTL of `options`.
/// Only the second run writes to the console.
PairedRuns run_paired(const Workload& workload, platform::RunOptions options, bool swap_used);

}  // namespace pqvp::cli
