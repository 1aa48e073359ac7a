#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/soc/board.h"
#include "platform/studies/sweep/area.h"

namespace pqvp::platform {

struct SynthesisOptions {
    std::map<std::string, std::filesystem::path> rtl_sources;
    std::size_t jobs = 1;
    double seconds = 3600;  ///< For one block, as is the memory.
    std::uint64_t mebibytes = 16384;
};

struct Synthesis {
    std::optional<Area> area;
    std::string problem;  ///< Why there is none.
};

/// Synthesizes each block that the cache does not have yet.
std::vector<Synthesis> synthesize(const std::vector<Instance>& blocks,
                                  const SynthesisOptions& options);

}  // namespace pqvp::platform
