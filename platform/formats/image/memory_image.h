#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "platform/formats/elf/elf_image.h"

namespace pqvp::platform {

/// What an ELF, Intel HEX or binary file puts into memory.
struct MemoryImage {
    /// With an address, the file's first byte goes there. Throws InputError.
    MemoryImage(std::filesystem::path file, std::optional<std::uint32_t> address);

    std::filesystem::path path;
    std::vector<Segment> segments;
    std::optional<ElfImage> elf;
    bool was_moved = false;  ///< Its symbols say where it will run, and not where it lies.
};

}  // namespace pqvp::platform
