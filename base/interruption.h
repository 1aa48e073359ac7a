#pragma once

#include <optional>

#include "base/verdict.h"

namespace pqvp {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGXCPU ask long work to stop, so that reports are still
/// written. A closed pipe becomes a write error.
void catch_interruptions();

/// Asks long work to stop after this much wall-clock time.
void interrupt_after(double seconds);

/// Cheap enough for an inner loop.
bool interrupted();

/// The verdict to end with, if a signal came or the time is up.
std::optional<Verdict> interruption();

}  // namespace pqvp
