#pragma once

#include <string>

#include "platform/soc/soc.h"

namespace pqvp::platform {

/// The answer to what was typed after `monitor` in GDB.
std::string monitor_command(Soc& soc, const std::string& line);

}  // namespace pqvp::platform
