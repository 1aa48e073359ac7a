#pragma once

#include <vector>

#include "platform/cli/command.h"

namespace pqvp::cli {

/// All that a command takes: its own options, the shared ones that it names, and the universal.
std::vector<Option> options_of(const Command& command);

}  // namespace pqvp::cli
