#pragma once

#include <span>

#include "models/cpu/jit/block.h"

namespace pqvp::models::jit {

/// Gives a check to each load and store that no earlier one serves. Second tries must be in place.
void place_checks(std::span<Block::Entry> entries);

}  // namespace pqvp::models::jit
