#pragma once

#include <cstdint>
#include <functional>

#include "models/common/cycle.h"

namespace pqvp::models {

/// The memory's one data port, which the CPU shares with the DMA engine. The CPU always wins.
///
/// Both reach memory by DMI, so they meet here. The CPU need only claim cycles at or after the
/// agenda's next alarm: nobody asks about earlier ones.
class DataPort {
public:
    void claim_for_cpu(Cycle first, Cycles count) {
        first_ = first;
        count_ = count;
    }

    [[nodiscard]] bool free_at(Cycle cycle) const { return cycle - first_ >= count_; }

    /// The cycles in which the DMA engine wanted the port, and the CPU had it.
    Cycles contended_cycles = 0;

    /// Tells the CPU of a write behind its back, which may have changed code.
    std::function<void(std::uint32_t address, std::uint32_t size)> on_dma_write;

private:
    Cycle first_ = 0;
    Cycles count_ = 0;
};

}  // namespace pqvp::models
