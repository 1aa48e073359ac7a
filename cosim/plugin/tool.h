#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pqvp::cosim {

struct ToolResult {
    bool succeeded;
    std::string output;  ///< Both streams.
};

/// Runs a program from PATH in `folder`, which also takes its temporary files. Neither it nor its
/// children outlive this process. Throws InputError if it is missing, or on interrupted().
ToolResult run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder);

/// Text that changes when the program is replaced, found without starting it. Throws InputError if
/// it is missing.
std::string tool_stamp(const std::string& program);

/// Sleeps for a moment. Throws InputError on interrupted().
void pause_build();

}  // namespace pqvp::cosim
