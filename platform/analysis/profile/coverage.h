#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "platform/formats/elf/debug_info.h"

namespace pqvp::platform {

/// Line and function coverage in lcov's format, from how often each instruction ran.
/// A line counts as often as its busiest instruction.
std::string to_lcov(const std::map<std::uint32_t, std::uint64_t>& executions,
                    const DebugInfo& debug_info);

}  // namespace pqvp::platform
