#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/common/address_range.h"
#include "models/common/cycle.h"

namespace pqvp::models {

/// A memory that the DMA engine reaches.
struct DmaRange {
    AddressRange range;
    bool writable = true;
};

/// The engine's side of the memory's data port. No access crosses a multiple of 8 bytes.
class DmaMemory {
public:
    /// An access that goes on after the edge that issued it. It holds the port.
    struct Pending {
        Cycle ends_at = never;   ///< The edge that gets its word, and can use the port again.
        std::uint64_t data = 0;  ///< In the place of what load() gave.
        bool writes = false;
        bool failed = false;
    };

    virtual ~DmaMemory() = default;

    /// Each ends with its cycle, unless it sets `pending`.
    virtual std::uint64_t load(std::uint32_t address, unsigned size, Cycle now) = 0;
    virtual void store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle now) = 0;

    /// Whether accesses to all these bytes take no time and may come early, as a burst needs.
    virtual bool allows_bursts(AddressRange /*bytes*/, bool /*writes*/) { return false; }

    /// Whether one memory has all these bytes.
    [[nodiscard]] bool holds(AddressRange bytes, bool writes) const {
        return std::ranges::any_of(ranges, [&](const DmaRange& memory) {
            return memory.range.contains(bytes.base, bytes.size) && (memory.writable || !writes);
        });
    }

    std::vector<DmaRange> ranges;
    std::optional<Pending> pending;  ///< The engine clears it.
};

}  // namespace pqvp::models
