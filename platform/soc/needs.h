#pragma once

#include "platform/formats/elf/elf_image.h"
#include "platform/soc/board.h"

namespace pqvp::platform {

/// In the message of each error that says that firmware does not fit a board.
inline constexpr std::string_view misfit_phrase = "is too small for";

/// Holds a scheme's firmware against the board: its memories, and what it declares with
/// firmware/bsp/needs.h. Other programs pass, since they may probe for a block or use part of a
/// scheme. Throws InputError, which names every block that is missing and every parameter that
/// falls short.
void check_needs(const ElfImage& image, const Board& board);

}  // namespace pqvp::platform
