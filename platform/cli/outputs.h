#pragma once

#include <filesystem>
#include <string_view>

#include "platform/cli/invocation.h"

namespace pqvp::cli {

/// Throws InputError if `option` would destroy something by writing `path`: another file of the
/// command line, the file behind a standard stream, or a file that plainly is of another kind.
void refuse_to_destroy(const std::filesystem::path& path, std::string_view option,
                       const Invocation& invocation);

/// Whether `path` plainly is a file that `option` wrote.
bool holds_output_of(const std::filesystem::path& path, std::string_view option);

}  // namespace pqvp::cli
