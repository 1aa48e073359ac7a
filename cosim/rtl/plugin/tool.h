#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace pqvp::cosim {

struct ToolResult {
    bool succeeded;
    std::string output;  ///< Standard output: the answer.
    std::string errors;  ///< Standard error, which may hold warnings even on success.
    bool timed_out = false;
};

struct ToolLimits {
    bool interruptible = true;  ///< Whether interrupted() ends the tool.
    double seconds = 0;         ///< 0 for no limit, here and below.
    std::uint64_t mebibytes = 0;
};

/// Runs a program from PATH in `folder`, which also takes its temporary files. Neither it nor its
/// children outlive this process. Throws InputError if it is missing, or on interrupted().
ToolResult run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder,
                    const ToolLimits& limits = {});

bool has_tool(const std::string& program);

/// Text that changes when the program is replaced, found without starting it. Throws InputError if
/// it is missing.
std::string tool_stamp(const std::string& program);

/// Sleeps for a moment. Throws InputError on interrupted().
void pause_build();

}  // namespace pqvp::cosim
