#pragma once

#include <string_view>
#include <vector>

#include "platform/cli/invocation.h"
#include "platform/formats/report/run_result.h"

namespace pqvp::cli {

/// One of pqvp's commands. Each is defined in a file of its own and listed in commands.cpp.
struct Command {
    std::string_view name;
    std::string_view operands;  ///< Such as "SCHEME [FILE]"; their number is checked against it.
    std::string_view summary;
    std::string_view example;

    /// The shared options that apply, by name. Every command has --json, --timeout and --help.
    std::vector<std::string_view> shared_options;
    std::vector<Option> own_options;

    /// Whether it is there to check something, and so cannot pass with nothing compared.
    bool verifies = false;

    /// Does the work and fills in `result`, which is reported even if this throws. The caller holds
    /// the verdict against `result.checks`, prints both, writes --json and exits with the status.
    void (*run)(const Invocation& invocation, platform::RunResult& result);

    /// If set, it is told of a mistake in the command line, and of whatever `run` threw.
    void (*after_error)(const Invocation& invocation, const Verdict& error) = nullptr;
};

/// The shared options of a command that simulates a board, and `more` of them.
std::vector<std::string_view> simulation_options(std::vector<std::string_view> more = {});

const std::vector<Command>& commands();

}  // namespace pqvp::cli
