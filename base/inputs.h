#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace pqvp {

/// Records that this process depends on a file's content, or on the names in a folder. A pipe or a
/// device is left out. read_file() and LineReader do this themselves.
void note_input(const std::filesystem::path& path);

/// The absolute paths of all inputs so far, with those of the child processes that have ended.
const std::set<std::string>& inputs_read();

}  // namespace pqvp
