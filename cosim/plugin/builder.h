#pragma once

#include <filesystem>

#include "cosim/plugin/design.h"

namespace pqvp::cosim {

/// The design's shared object in the cache, which is built if it is not there yet. Throws
/// InputError if the design does not compile, or if interrupted() ends the build.
std::filesystem::path build_plugin(const Design& design);

}  // namespace pqvp::cosim
