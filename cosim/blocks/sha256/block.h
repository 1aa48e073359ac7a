#pragma once

#include "cosim/check/block_type.h"

namespace pqvp::cosim {

/// Adds the checker and the generator of a block with the commands of `sha256`.
BlockType with_sha2_checks(BlockType type, Bytes (*hash)(ByteView));

}  // namespace pqvp::cosim
