#pragma once

#include <span>
#include <string>

#include "platform/cli/command.h"

namespace pqvp::cli {

/// The words after a command's name.
struct CommandLine {
    Invocation invocation;

    /// The first mistake, or empty. The rest is still read, so that --json can report it.
    std::string mistake;
};

CommandLine parse_command_line(const Command& command, std::span<const std::string> words);

std::string help_text();
std::string help_text(const Command& command);

}  // namespace pqvp::cli
