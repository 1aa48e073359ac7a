#pragma once

#include <cstdint>

namespace pqvp::cosim {

/// One use of the memory's 64-bit data port.
struct RowAccess {
    static constexpr unsigned size = 8;

    std::uint32_t address = 0;  ///< A multiple of `size`.
    std::uint8_t strobe = 0;    ///< None for a read.
    std::uint64_t data = 0;     ///< The row that was read, or the lanes that were written.

    /// The bits of the lanes that are written.
    [[nodiscard]] constexpr std::uint64_t mask() const {
        std::uint64_t bits = 0;
        for (unsigned lane = 0; lane < size; ++lane) {
            bits |= (strobe >> lane & 1) != 0 ? std::uint64_t{0xff} << (8 * lane) : 0;
        }
        return bits;
    }

    bool operator==(const RowAccess&) const = default;
};

}  // namespace pqvp::cosim
