#pragma once

#include <memory>

#include "cosim/check/checker.h"
#include "models/microcode/machine.h"

namespace pqvp::cosim {

/// Runs whatever program was loaded, one instruction after the other, with NTL's integers.
std::unique_ptr<Checker> make_field_checker(microcode::Machine machine);

}  // namespace pqvp::cosim
