#pragma once

#include "platform/studies/regress/results_folder.h"

namespace pqvp::platform {

/// Runs a case as a process of its own, judges it, and records the result. A failure also gets a
/// waveform. After SIGINT or SIGTERM nothing is recorded. Throws InputError.
void work_on(const Case& one, const ResultsFolder& results);

}  // namespace pqvp::platform
