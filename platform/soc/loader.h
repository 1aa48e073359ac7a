#pragma once

#include <span>
#include <vector>

#include "models/common/address_range.h"
#include "platform/formats/image/memory_image.h"

namespace pqvp::platform {

class Soc;

/// Puts images into memories that are still empty, and the hart at the first one's entry. Microcode
/// in them is scheduled again for the board.
/// Gives all that it wrote. Throws InputError if they overlap, or do not fit the board.
std::vector<models::AddressRange> load_images(const ElfImage& first,
                                              std::span<const MemoryImage> more, Soc& soc);

}  // namespace pqvp::platform
