#pragma once

#include <cstdint>
#include <vector>

#include "base/parameters.h"
#include "models/common/address_range.h"

namespace pqvp::models {

/// Which lines the instruction cache holds. It decides time alone: instructions come from memory.
/// A set replaces the line that it has had longest, so a hit changes nothing.
class InstructionCache {
public:
    /// Throws InputError if the size is too small for the lines and ways.
    explicit InstructionCache(const Parameters& cpu);

    [[nodiscard]] bool exists() const { return !tags_.empty(); }
    [[nodiscard]] std::uint32_t line_bytes() const { return line_bytes_; }

    /// A line goes by its first address.
    [[nodiscard]] std::uint32_t line_of(std::uint32_t address) const {
        return address & ~(line_bytes_ - 1);
    }

    [[nodiscard]] bool holds(std::uint32_t line) {
        return hints_[hint_index(line)] == line || search(line);
    }
    [[nodiscard]] bool holds_any_of(AddressRange bytes) const;

    /// Whether one could displace the other.
    [[nodiscard]] bool are_rivals(std::uint32_t line, std::uint32_t other) const {
        return line != other && set_of(line) == set_of(other);
    }

    /// For a line that it does not hold.
    void fill(std::uint32_t line);
    void invalidate();

    /// A word that equals `line` only while that is held, for translated code to look at.
    [[nodiscard]] const std::uint32_t* hint_for(std::uint32_t line) const {
        return &hints_[hint_index(line)];
    }

private:
    static constexpr std::uint32_t no_line = 1;
    static constexpr std::size_t hint_count = 1 << 15;

    [[nodiscard]] std::size_t hint_index(std::uint32_t line) const {
        return (line >> line_bits_) % hint_count;
    }
    [[nodiscard]] std::size_t set_of(std::uint32_t line) const {
        return line >> line_bits_ & set_mask_;
    }
    bool search(std::uint32_t line);
    void evict(std::uint32_t& tag);

    std::uint32_t line_bytes_;
    unsigned line_bits_;
    unsigned ways_;
    std::size_t set_mask_ = 0;
    std::vector<std::uint32_t> tags_;    ///< By set, and then by way.
    std::vector<std::uint32_t> oldest_;  ///< For each set, a way.
    std::vector<std::uint32_t> hints_;
};

}  // namespace pqvp::models
