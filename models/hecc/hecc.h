// The Kummer accelerator is a FieldProcessor with these units.
#pragma once

#include <vector>

#include "base/parameters.h"
#include "models/microcode/machine.h"

namespace pqvp::models {

std::vector<Parameter> hecc_parameters();

/// Throws InputError for a width that the memory does not come in.
microcode::Machine hecc_machine(const Parameters& parameters);

}  // namespace pqvp::models
