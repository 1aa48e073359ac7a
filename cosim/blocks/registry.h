#pragma once

#include <deque>
#include <string_view>

#include "cosim/check/block_type.h"

namespace pqvp::cosim {

/// Every kind of accelerator: pqvp's own in the order of the slots, and then those that were added.
const std::deque<BlockType>& accelerators();

/// For the rest of this process.
const BlockType& add_accelerator(BlockType type);

/// Throws InputError for an unknown name.
const BlockType& find_accelerator(std::string_view name);

}  // namespace pqvp::cosim
