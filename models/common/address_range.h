#pragma once

#include <cstdint>

namespace pqvp::models {

struct AddressRange {
    std::uint32_t base = 0;
    std::uint64_t size = 0;

    [[nodiscard]] constexpr bool contains(std::uint32_t address, std::uint64_t bytes) const {
        return address >= base && address - base + bytes <= size;
    }
    [[nodiscard]] constexpr bool overlaps(std::uint32_t address, std::uint64_t bytes) const {
        return address < base + size && base < address + bytes;
    }
};

}  // namespace pqvp::models
