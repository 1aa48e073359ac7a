#pragma once

#include <filesystem>

#include "cosim/attach/description.h"
#include "platform/formats/toml/toml_file.h"

namespace pqvp::platform {

/// Reads a board's table `[NAME.rtl]`, whose paths are relative to `folder`. Throws InputError.
cosim::RtlDescription read_rtl_table(TomlFile& file, const toml::table& table,
                                     const std::filesystem::path& folder);

}  // namespace pqvp::platform
