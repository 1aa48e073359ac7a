#pragma once

#include "models/regs/polymul_regs.h"

namespace pqvp::models {

/// Why a polymul with a memory of `capacity` coefficients refuses a command, if it does.
regs::polymul::Error refusal(const regs::polymul::Arguments& arguments, std::uint32_t capacity);

}  // namespace pqvp::models
