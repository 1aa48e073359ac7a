#pragma once

#include <span>

#include "base/error.h"
#include "models/dma/memory.h"

namespace pqvp::cosim {

/// The memories that the DMA engine's RTL has straps for.
struct DmaMemories {
    models::AddressRange ram;
    models::AddressRange rom;  ///< Empty on most boards.

    /// Throws InputError if there are more.
    static DmaMemories of(std::span<const models::DmaRange> memories) {
        DmaMemories straps;
        for (const auto& [range, writable] : memories) {
            models::AddressRange& strap = writable ? straps.ram : straps.rom;
            if (strap.size != 0) {
                throw InputError{
                    "the RTL of dma reaches one RAM and one ROM, and the memory at {:#010x} is a "
                    "second {}",
                    range.base, writable ? "RAM" : "ROM"};
            }
            strap = range;
        }
        return straps;
    }
};

}  // namespace pqvp::cosim
