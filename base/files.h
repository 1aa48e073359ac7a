#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pqvp {

/// The whole file. Throws InputError if it cannot be read or is longer than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

/// As read_file, for a file that pqvp made itself, which is no input of the run (see inputs.h).
std::string read_own_file(const std::filesystem::path& path, std::size_t limit);

/// As read_file, without a UTF-8 byte-order mark, and with every line ending as "\n".
/// UTF-16 with a mark, as Windows tools write it, becomes UTF-8.
std::string read_text_file(const std::filesystem::path& path, std::size_t limit);

/// Makes or replaces a file in one step. Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace pqvp
