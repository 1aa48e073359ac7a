#pragma once

#include <memory>

#include "cosim/check/stimulus.h"
#include "models/microcode/machine.h"

namespace pqvp::cosim {

/// Random moduli, elements and programs. The programs use few registers, so hazards abound.
std::unique_ptr<Generator> make_field_generator(microcode::Machine machine);

}  // namespace pqvp::cosim
