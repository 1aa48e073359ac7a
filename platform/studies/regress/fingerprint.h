#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "platform/studies/regress/case.h"

namespace pqvp::platform {

/// The first `bytes` of a text's SHA-256, in hexadecimal.
std::string short_digest(std::string_view text, std::size_t bytes);

/// Changes with the case, with pqvp itself, and with the content of any of the `inputs` that its
/// run read. Empty if one of them cannot be read.
std::string fingerprint_of(const Case& one, const std::set<std::string>& inputs);

/// Whether one of the `inputs` has changed since the file `mark` last did.
bool changed_since(const std::filesystem::path& mark, const std::set<std::string>& inputs);

}  // namespace pqvp::platform
