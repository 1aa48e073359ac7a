#pragma once

#include <cstdint>

#include "models/common/cycle.h"

namespace pqvp::platform {

/// One entry of a run's traffic: what has crossed the ports of a block with a model and RTL.
struct Sighting {
    enum class Kind : std::uint8_t {
        read,   ///< Of the block's registers, at an offset.
        write,  ///< The same.
        store,  ///< By the block, at an address of the board.
        interrupt
    };

    Kind kind = Kind::read;
    std::uint8_t size = 0;  ///< Bytes, up to 4.
    bool ok = true;
    bool only_tested = false;  ///< A read that decided a branch, and had no other use.
    std::uint32_t pair = 0;    ///< The block's index among the pairs.
    std::uint32_t address = 0;
    std::uint32_t data = 0;
    std::uint64_t polls = 0;  ///< The earlier reads of a polling loop, for which this one stands.
    Cycles polling = 0;       ///< From the first of those to this one.
    Cycle cycle = 0;
};

}  // namespace pqvp::platform
