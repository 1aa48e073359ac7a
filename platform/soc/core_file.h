#pragma once

#include <filesystem>
#include <string_view>

#include "models/cpu/core_description.h"

namespace pqvp::platform {

/// The timing of a core that comes with pqvp, by its name, or of a TOML file, whose path is
/// relative to `folder`. Throws InputError.
models::CoreDescription load_core(std::string_view name_or_path,
                                  const std::filesystem::path& folder);

}  // namespace pqvp::platform
