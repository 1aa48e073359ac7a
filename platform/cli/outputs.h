#pragma once

#include <filesystem>
#include <string_view>

#include "platform/cli/invocation.h"

namespace pqvp::cli {

/// Throws InputError if `option` would destroy something by writing `path`: another file of the
/// command line, the file behind a standard stream, or a file that plainly is of another kind.
void refuse_to_destroy(const std::filesystem::path& path, std::string_view option,
                       const Invocation& invocation);

/// Enters the file of a non-volatile memory as an input, so that no output replaces it. Throws
/// InputError if it is another file of the command line, or plainly of another kind.
void claim_memory_file(const platform::Instance& memory, const Invocation& invocation);

/// Whether `path` plainly is a file that `option` wrote.
bool holds_output_of(const std::filesystem::path& path, std::string_view option);

}  // namespace pqvp::cli
