#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/parameters.h"

namespace pqvp::models {

/// The settings of an accelerator: its own parameters, and the one that all have.
inline Parameters accelerator_defaults(std::string name, std::vector<Parameter> own = {}) {
    own.push_back({"clock_divider", 1, 1, 64, "CPU cycles in one cycle of the block"});
    return {std::move(name), std::move(own)};
}

}  // namespace pqvp::models
