#pragma once

#include <span>
#include <string>

#include "platform/soc/board.h"

namespace pqvp::platform {

/// Rewrites a loaded microcode image, unless it is already scheduled for this board's parameters.
/// Silicon would not, so it says so on standard error.
/// Throws InputError, which names `origin`, if the program does not fit the board's block.
void reschedule_microcode(const std::string& origin, std::span<std::uint8_t> image,
                          const Board& board);

}  // namespace pqvp::platform
