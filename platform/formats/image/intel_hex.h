#pragma once

#include <filesystem>
#include <vector>

#include "platform/formats/elf/elf_image.h"

namespace pqvp::platform {

/// The runs of bytes in an Intel HEX file. Throws InputError with the line.
std::vector<Segment> read_intel_hex(const std::filesystem::path& path);

}  // namespace pqvp::platform
