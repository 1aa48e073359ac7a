#pragma once

#include "platform/formats/elf/elf_image.h"

namespace pqvp::platform {

class Soc;

/// Puts an image into memories that are still empty, and the hart at its entry. Microcode in it
/// is scheduled again for the board.
/// Throws InputError if it does not fit the board.
void load_image(const ElfImage& image, Soc& soc);

}  // namespace pqvp::platform
