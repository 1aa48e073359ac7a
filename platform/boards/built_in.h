#pragma once

#include <span>
#include <string_view>

namespace pqvp::platform {

struct BoardFile {
    std::string_view name;
    std::string_view text;
};

/// The TOML files in this folder, which the build puts into the program.
std::span<const BoardFile> built_in_board_files();

}  // namespace pqvp::platform
