#pragma once

#include <cstdint>

#include "models/common/cycle.h"

namespace pqvp::models {

/// The data sheet of a non-volatile memory.
struct Geometry {
    static constexpr std::uint32_t word_size = 4;
    static constexpr std::uint32_t otp_regions = 32;

    std::uint32_t size;
    Cycles program_cycles;
    std::uint32_t sector_size = 0;  ///< 0 if it cannot be erased.
    Cycles erase_cycles = 0;

    [[nodiscard]] constexpr std::uint32_t region_bit(std::uint32_t address) const {
        return 1U << (address / (size / otp_regions));
    }
};

}  // namespace pqvp::models
