#pragma once

#include <optional>

#include "base/descriptor.h"
#include "base/spool.h"
#include "platform/cli/workload.h"

namespace pqvp::cli {

/// One of the two runs.
struct RecordedRun {
    platform::RunResult result;
    Spool log;
    Descriptor console;  ///< A file with all that the firmware printed.

    /// Whether the firmware ended it, with any status, and no check had failed.
    [[nodiscard]] bool reached_its_end() const {
        return result.verdict.passed() || result.verdict.firmware_status.value_or(0) != 0;
    }
};

/// One workload on the models, and again with RTL, on the same console input and entropy.
struct PairedRuns {
    RecordedRun tlm;
    std::optional<RecordedRun> rtl;  ///< Empty if the first run did not reach its end.
    std::set<std::string> swapped;
};

/// With `swap_used`, each accelerator that the first run uses is added to the RTL of `options`.
/// Only the second run writes to the console. Throws InputError if there is no RTL to swap in.
PairedRuns run_paired(const Workload& workload, platform::RunOptions options, bool swap_used);

}  // namespace pqvp::cli
