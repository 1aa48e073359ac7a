#pragma once

#include <string>
#include <string_view>

namespace pqvp::platform {

/// The text of a style sheet or a script of this folder, which the build puts into the program.
std::string_view asset(const std::string& name);

}  // namespace pqvp::platform
