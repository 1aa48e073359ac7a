#pragma once

#include <cstdint>
#include <vector>

#include "models/common/cycle.h"
#include "platform/studies/compare/pair.h"

namespace pqvp::platform {

/// One access to a block that runs with no firmware.
struct ScriptStep {
    const RegisterMap::Register* target;
    bool is_write = false;
    std::uint32_t value = 0;
    Cycles cycles = 0;  ///< From its start to that of the next, unless it takes longer itself.
};

using Script = std::vector<ScriptStep>;

/// How long a script waits after a write.
struct Pacing {
    Cycles settle;        ///< For all work that a write may have started.
    bool is_cycle_exact;  ///< Such a model is accessed while it is busy too.
};

/// Reads every register as reset has left it, and then makes `count` random accesses that the map
/// allows. It points into `pair`. Throws InputError if the map has nothing to compare.
Script random_script(const Pair& pair, Pacing pacing, std::uint64_t seed, std::uint64_t count);

}  // namespace pqvp::platform
