#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "base/parameters.h"
#include "cosim/rtl/plugin/design.h"
#include "models/regs/layout.h"

namespace pqvp::platform {

/// A kind of block that a board can have.
struct CatalogEntry {
    enum class Kind { essential, optional, accelerator, user_accelerator };

    std::string name;
    std::string description;
    Kind kind = Kind::essential;
    std::vector<Parameter> parameters;  ///< With their defaults.
    bool has_rtl = true;
    bool parameters_shape_rtl = true;  ///< Otherwise they come in by pins, or stay outside.

    /// Of a device. A memory's place is in its parameters.
    const regs::Layout* layout = nullptr;
    std::uint32_t window_size = 0;
};

/// It grows when a board file brings a user's block.
const std::deque<CatalogEntry>& catalog();

/// What to synthesize for a block with these settings.
cosim::Design design_of(const Parameters& block, cosim::RtlSources sources);

}  // namespace pqvp::platform
