#pragma once

#include "models/microcode/machine.h"
#include "tools/microcode/block.h"

namespace pqvp::microcode {

enum class Effort {
    once,  ///< For code that runs once: the longest path goes first.
    loop,  ///< Then search for a better order. The search is seeded, so it always ends the same.
};

struct Schedule {
    Block block;     ///< In the order of issue, with clusters chosen.
    unsigned steps;  ///< From the first issue until the last result can be used.
};

Schedule schedule(const Block& block, const Datapath& datapath, Effort effort);

}  // namespace pqvp::microcode
