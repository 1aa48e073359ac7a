// A program as firmware carries it: `field_image` of drivers/field_processor.h. It includes its
// formulas, so that pqvp can schedule them again for the board that it runs on.
#pragma once

#include <string>
#include <string_view>

#include "base/bytes.h"
#include "tools/microcode/program.h"

namespace pqvp::microcode {

/// The name of every image in an ELF file begins with this.
inline constexpr std::string_view image_symbol_prefix = "pqvp_microcode_";

struct Source {
    Formulas formulas;
    Definitions definitions;
};

/// Adds "NAME=NUMBER". Throws InputError if it has another form.
void add_definition(Definitions& definitions, std::string_view text);

/// It has room for any schedule of these formulas.
Bytes image_of(const Program& program, const Source& source);

struct ImageContents {
    Source source;
    std::uint32_t params;  ///< Of the machine that it is scheduled for.
};

/// Throws InputError, which names `origin`, if this is no image.
ImageContents read_image(const std::string& origin, ByteView image);

/// A C header with the image as NAME_IMAGE, and a NAME_X for each routine, input and output.
std::string c_header(std::string_view name, const Program& program, const Source& source);

}  // namespace pqvp::microcode
