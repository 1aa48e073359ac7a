// The isogeny accelerator is a FieldProcessor with these units.
// SIKE was broken in 2022. It is here as a workload for big-field hardware, and protects nothing.
#pragma once

#include <vector>

#include "base/parameters.h"
#include "models/microcode/machine.h"

namespace pqvp::models {

std::vector<Parameter> sike_parameters();

microcode::Machine sike_machine(const Parameters& parameters);

}  // namespace pqvp::models
