#pragma once

#include <string>

#include "platform/soc/board.h"

// A board, in the languages of the tools that build and debug its firmware.
namespace pqvp::platform {

/// The base, size and interrupt of each instance, as macros.
std::string to_c_header(const Board& board);

/// For picolibc: code in the first memory that is read-only, or else in the first quarter of `ram`.
std::string to_linker_script(const Board& board);

/// CMSIS-SVD, with the registers of each instance that has a register map.
std::string to_svd(const Board& board);

}  // namespace pqvp::platform
