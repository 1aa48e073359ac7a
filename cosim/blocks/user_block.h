#pragma once

#include <filesystem>
#include <string>

namespace pqvp::cosim {

/// dlopen(), for a library that stays loaded. Throws InputError.
void* open_plugin(const std::filesystem::path& library);

/// Registers the block in a library that pqvp_add_block() has built, unless that is done already.
/// Throws InputError.
void load_user_block(const std::string& name, const std::filesystem::path& library,
                     const std::filesystem::path& board_file);

}  // namespace pqvp::cosim
