#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/parameters.h"
#include "models/regs/layout.h"

namespace pqvp::platform {

/// A kind of block that a board can have.
struct CatalogEntry {
    enum class Kind { essential, optional, accelerator };

    std::string name;
    std::string description;
    Kind kind = Kind::essential;
    std::vector<Parameter> parameters;  ///< With their defaults.
    bool has_rtl = true;

    /// Of a device. A memory's place is in its parameters.
    const regs::Layout* layout = nullptr;
    std::uint32_t window_size = 0;
};

const std::vector<CatalogEntry>& catalog();

}  // namespace pqvp::platform
