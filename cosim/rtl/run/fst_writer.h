#pragma once

#include <filesystem>
#include <list>

#include "cosim/rtl/run/recording.h"

namespace pqvp::cosim {

/// Writes one FST file with the signals of all `recordings`, which count in picoseconds. Memory
/// stays flat. Says whether the file is whole.
[[nodiscard]] bool write_fst(std::list<Recording>& recordings, const std::filesystem::path& path);

}  // namespace pqvp::cosim
