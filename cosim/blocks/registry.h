#pragma once

#include <string_view>
#include <vector>

#include "cosim/check/block_type.h"

namespace pqvp::cosim {

/// Every kind of accelerator, in the order of the slots.
const std::vector<BlockType>& accelerators();

/// Throws InputError for an unknown name.
const BlockType& find_accelerator(std::string_view name);

}  // namespace pqvp::cosim
