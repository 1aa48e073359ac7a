#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "base/parameters.h"

namespace pqvp::cosim {

/// Folders that stand in for `rtl/NAME/`, by NAME.
using RtlSources = std::map<std::string, std::filesystem::path>;

/// What to Verilate: the module `block` in `rtl/BLOCK/`. It may use `rtl/common/`, and the folders
/// that its file `uses.txt` names, one to a line.
struct Design {
    std::string block;
    std::map<std::string, std::uint64_t> parameters;  ///< By their names in the RTL.
    RtlSources sources;
    bool tracing = false;  ///< Needed for a waveform. It is slower to build and to run.

    /// The design of `settings.block()`. The setting `foo_bar` is the RTL parameter `FooBar`.
    static Design of(const Parameters& settings, RtlSources sources = {}, bool tracing = false);
};

}  // namespace pqvp::cosim
