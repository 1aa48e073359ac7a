#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/parameters.h"

namespace pqvp::platform {

/// Which blocks a SoC has, and their parameters.
struct Board {
    std::string name;
    std::string description;
    std::uint64_t clock_hz = 0;
    std::vector<Parameters> blocks;  ///< In the order of catalog().

    [[nodiscard]] bool has(std::string_view block_name) const;

    /// Throws InputError if the board has no such block.
    [[nodiscard]] const Parameters& block(std::string_view block_name) const;

    /// Applies "BLOCK.PARAM=VALUE". Throws InputError.
    void set(std::string_view assignment);
};

/// Whether load_board() takes this for a name, and not for a path.
bool names_built_in_board(std::string_view name_or_path);

/// A built-in board by its name, or a TOML file. Throws InputError.
Board load_board(std::string_view name_or_path);

std::vector<Board> built_in_boards();

}  // namespace pqvp::platform
