#pragma once

#include "platform/elf/elf_image.h"

namespace pqvp::platform {

class Hardware;

/// Puts an image into memories that are still empty, and the hart at its entry.
/// Throws InputError if it does not fit the board.
void load_image(const ElfImage& image, Hardware& hardware);

}  // namespace pqvp::platform
