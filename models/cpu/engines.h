#pragma once

#include <memory>

#include "models/cpu/core.h"

namespace pqvp::models {

struct Machine;

/// The engine that the machine's configuration asks for, or the interpreter if the host cannot
/// run translated code.
std::unique_ptr<Core> make_engine(Machine& machine);

}  // namespace pqvp::models
