#pragma once

#include "base/bytes.h"
#include "models/cpu/hart.h"

namespace pqvp::cosim {

/// Code that gives a CPU fresh from reset the registers and CSRs of `hart`, as a debug module's
/// program buffer would. It must lie just below the hart's pc, and its last instruction must issue
/// two cycles before the hart's cycle. Each instruction has four bytes, and only the last takes
/// more than a cycle: it jumps to the pc, or is a `wfi` if the hart sleeps.
Bytes restoring_program(const models::Hart& hart);

}  // namespace pqvp::cosim
