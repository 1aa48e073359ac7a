#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cosim/rtl/plugin/design.h"

namespace pqvp::cosim {

/// All that a project's files and lists name, with absolute paths.
struct FileList {
    std::vector<std::string> arguments;  ///< For Verilator: sources and options, in their order.
    std::vector<std::filesystem::path> folders;  ///< Of includes and libraries.
    std::vector<std::filesystem::path> source_folders;
    bool has_list = false;
    std::vector<std::filesystem::path> dpi_sources;
    std::vector<std::string> compiler_flags;
    std::vector<std::string> linker_flags;
    std::vector<std::filesystem::path> images;  ///< For `$readmemh`.
    std::optional<std::filesystem::path> core;  ///< For FuseSoC.

    /// Where includes, modules and images are looked for, in order.
    [[nodiscard]] std::vector<std::filesystem::path> search_path() const;

    /// Verilator takes modules from where it looks for headers. A list leaves some out on purpose,
    /// so it is not shown a folder of sources that has no header.
    [[nodiscard]] std::vector<std::filesystem::path> include_path() const;

    /// For a cache. It has the names of the sources in each folder, since a new one may hide
    /// another.
    [[nodiscard]] std::string recipe() const;
};

/// Throws InputError for a file or a variable that is missing, with the candidates.
FileList list_files(const Project& project);

/// Adds to `files` what one more list names, which is at the place `list` and has this text.
void add_list(FileList& files, const Project& project, const std::filesystem::path& list,
              std::string_view text);

}  // namespace pqvp::cosim
