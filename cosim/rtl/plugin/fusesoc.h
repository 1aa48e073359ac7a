#pragma once

#include <filesystem>
#include <set>

#include "cosim/rtl/plugin/file_list.h"

namespace pqvp::cosim {

/// All core files that FuseSoC may read for `files.core`: those below its folder and `libraries`.
std::set<std::filesystem::path> core_files(const FileList& files);

/// Has FuseSoC set up the core in `folder`, and adds its files and options. Throws InputError.
void add_core(FileList& files, const Project& project, const std::filesystem::path& folder);

}  // namespace pqvp::cosim
