#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cosim/rtl/plugin/design.h"

namespace pqvp::cosim {

/// In a folder of RTL, this file holds more options for Verilator.
inline constexpr std::string_view options_file = "verilator.f";

/// A file as it was when it was read. The key and the build use this one copy, so an edit in
/// between cannot poison the cache.
struct SourceFile {
    std::filesystem::path origin;
    std::filesystem::path name;  ///< Its place in the folder of a build.
    std::string text;
};

/// The RTL of a design, with each package before its users. Of `rtl/common/` it has only the files
/// whose names the rest mentions. Throws InputError for a folder that is missing or has no RTL.
std::vector<SourceFile> read_rtl(const Design& design);

/// Writes each file to its place in the folder of a build.
void copy_into(const std::filesystem::path& folder, const std::vector<SourceFile>& files);

/// What a cache needs to know of a build: its commands, its files, and the environment variables
/// that an options file names.
std::string recipe(const std::vector<std::string>& commands, const std::vector<SourceFile>& files);

/// The C++ that goes into every plug-in.
std::vector<SourceFile> read_guest_code();

}  // namespace pqvp::cosim
