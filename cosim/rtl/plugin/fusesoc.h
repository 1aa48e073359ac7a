#pragma once

#include <filesystem>
#include <set>

#include "cosim/rtl/plugin/file_list.h"

namespace pqvp::cosim {

/// The files with this ending where FuseSoC looks: below the folder of `files.core`, and below
/// `libraries`.
std::set<std::filesystem::path> files_among_cores(const FileList& files, std::string_view ending);

/// Has FuseSoC set up the design's core in `folder`, and adds its files and options. Throws
/// InputError.
void add_core(FileList& files, const Design& design, const std::filesystem::path& folder);

}  // namespace pqvp::cosim
