#pragma once

#include <filesystem>
#include <vector>

namespace pqvp::cosim {

/// Writes one FST file with the signals of all `parts`, which count in picoseconds.
/// Memory stays flat. Throws InputError if a file cannot be read or written.
void merge_fst(const std::vector<std::filesystem::path>& parts, const std::filesystem::path& whole);

}  // namespace pqvp::cosim
