#pragma once

#include <cstdint>

namespace pqvp::models {

/// One AXI4-Lite transfer. Data sits in its byte lanes of the aligned 32-bit word.
struct RegisterAccess {
    bool is_write = false;
    std::uint32_t offset = 0;  ///< Of the first byte, from the device's base.
    std::uint32_t data = 0;
    std::uint8_t strobe = 0xf;  ///< The lanes that are written or read.

    static constexpr RegisterAccess read(std::uint32_t offset) { return {.offset = offset}; }
    static constexpr RegisterAccess write(std::uint32_t offset, std::uint32_t data) {
        return {.is_write = true, .offset = offset, .data = data};
    }

    [[nodiscard]] constexpr std::uint32_t word_offset() const { return offset & ~3U; }

    /// `old` with the strobed lanes replaced by this write's.
    [[nodiscard]] constexpr std::uint32_t merged_into(std::uint32_t old) const {
        // The product spreads the four strobe bits out to the low bit of each byte.
        const std::uint32_t mask = ((strobe * 0x0020'4081U) & 0x0101'0101U) * 0xffU;
        return (old & ~mask) | (data & mask);
    }
};

struct RegisterReply {
    bool ok = true;
    std::uint32_t data = 0;

    bool operator==(const RegisterReply&) const = default;
};

}  // namespace pqvp::models
