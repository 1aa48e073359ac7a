#pragma once

#include "models/nonvolatile/cells.h"
#include "models/ram/ram.h"

namespace pqvp::models {

/// The read port of a non-volatile memory. It grants DMI, so code runs in place.
class CellMemory final : public Ram {
public:
    CellMemory(const sc_core::sc_module_name& name, Clock& clock, Cells& cells, Cycles wait_states)
        : Ram{name, clock, cells.visible(), Access::read_only, wait_states}, array_{cells} {}

private:
    bool load(std::uint32_t offset, ByteView bytes) override { return array_.load(offset, bytes); }

    Cells& array_;
};

}  // namespace pqvp::models
