#pragma once

#include <filesystem>

namespace pqvp {

/// The program that is running.
const std::filesystem::path& own_program();

/// A file or folder that comes with pqvp, such as "rtl/keccak". It lies under `share/pqvp` near the
/// program, in a build folder as in an installation, so either can be moved. Throws InputError.
std::filesystem::path shipped(const std::filesystem::path& name);

}  // namespace pqvp
