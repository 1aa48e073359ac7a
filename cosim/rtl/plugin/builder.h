#pragma once

#include <filesystem>
#include <optional>

#include "cosim/rtl/plugin/design.h"
#include "cosim/rtl/plugin/verilated_model.h"

namespace pqvp::cosim {

/// From PQVP_RTL_COVERAGE. With one, RTL is built to count its lines and toggles.
std::optional<std::filesystem::path> coverage_folder();

/// The design's shared object in the cache, which is built if it is not there yet. Throws
/// InputError if the design does not compile, or if interrupted() ends the build.
std::filesystem::path build_plugin(const Design& design);

/// The design's pins, with no need to compile it. Throws as build_plugin() does.
std::vector<PinDeclaration> read_pins(const Design& design);

}  // namespace pqvp::cosim
