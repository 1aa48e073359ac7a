#pragma once

#include "cosim/check/block_type.h"
#include "models/microcode/machine.h"

namespace pqvp::cosim {

/// Completes a block that has its name, description, layout and parameters.
BlockType field_processor_block(BlockType block, microcode::Machine (*machine)(const Parameters&));

}  // namespace pqvp::cosim
