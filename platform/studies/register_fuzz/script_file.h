#pragma once

#include <filesystem>
#include <span>

#include "cosim/check/replay_lines.h"
#include "platform/studies/register_fuzz/script.h"

// A script as a replay file. All of these throw InputError.
namespace pqvp::platform {

struct ScriptHeading {
    std::string block;
    std::uint64_t seed = 1;  ///< Of the RTL's power-up values.
};

void save_script(const std::filesystem::path& path, const ScriptHeading& heading,
                 std::string_view failure, std::span<const ScriptStep> steps);

ScriptHeading read_script_heading(cosim::ReplayLines& lines);

/// The lines that follow the heading. The script points into `map`.
Script read_script(cosim::ReplayLines& lines, const RegisterMap& map);

}  // namespace pqvp::platform
