#pragma once

#include <string>

#include "platform/debug/stack_guard.h"

namespace pqvp::platform {

/// The verdict's message, followed by where the firmware was and what it last did to devices.
/// A crash also shows the instruction and the registers.
std::string crash_report(const Verdict& verdict, Soc& soc, const DebugInfo& debug_info,
                         const StackGuard& stack);

}  // namespace pqvp::platform
