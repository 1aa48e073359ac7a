#pragma once

#include <optional>

#include "platform/cli/paired_runs.h"
#include "platform/studies/compare/comparison.h"

namespace pqvp::cli {

/// The percent by which the models' total cycles may differ from the RTL's.
inline constexpr double default_tolerance = 1;

/// Under loose timing, the percent by which the total, each region and each block may.
inline constexpr double loose_tolerance = 5;

/// Sets two runs that both reached their end against each other: exit status, console, path and
/// cycles. Enters all that in `result`, and fails it at the first difference.
/// A `tolerance` holds for regions and blocks too; without one only the total counts.
void check_agreement(const PairedRuns& runs, const platform::Comparison& comparison,
                     std::optional<double> tolerance, platform::RunResult& result);

}  // namespace pqvp::cli
