#pragma once

#include "platform/cli/paired_runs.h"
#include "platform/studies/compare/comparison.h"

namespace pqvp::cli {

/// Sets two runs against each other: the traffic of the user's blocks, and if both reached their
/// end also exit status, console, path and cycles. Enters all that in `result`, and fails it at the
/// first difference.
void check_agreement(PairedRuns& runs, const platform::Comparison& comparison,
                     const platform::TrafficComparison& traffic, platform::RunResult& result);

}  // namespace pqvp::cli
