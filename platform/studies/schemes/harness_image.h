// What the symbols of a firmware image say about the scheme that it was built for.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "cosim/golden/common/scheme.h"
#include "platform/formats/elf/elf_image.h"

namespace pqvp::platform {

/// The names in the harness's tables. Nothing if the image has no such symbols.
std::optional<std::set<std::string>> operations_of(const ElfImage& image);

/// Throws InputError if a FIELD_SIZE of the image is not the scheme's.
void check_field_sizes(const ElfImage& image, const golden::Scheme& scheme);

}  // namespace pqvp::platform
