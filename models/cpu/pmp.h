#pragma once

#include <array>
#include <cstdint>

#include "models/common/address_range.h"

namespace pqvp::models {

enum class Mode : std::uint8_t { user = 0, machine = 3 };

/// Physical memory protection, with a grain of four bytes.
class Pmp {
public:
    static constexpr unsigned most_entries = 16;
    static constexpr unsigned first_config = 0x3a0, first_address = 0x3b0;  ///< CSR numbers.
    static constexpr std::uint8_t read = 1, write = 2, execute = 4;

    /// Addresses for which one entry decides, or none.
    struct Span {
        AddressRange range;
        std::uint8_t rights;
    };

    explicit Pmp(unsigned entries = most_entries) : entries_{entries} {}

    static constexpr bool has_csr(unsigned number) {
        return number - first_config < most_entries / 4 || number - first_address < most_entries;
    }
    [[nodiscard]] std::uint32_t read_csr(unsigned number) const;
    void write_csr(unsigned number, std::uint32_t value);

    /// If not, this mode may do anything anywhere.
    [[nodiscard]] bool restricts(Mode mode) const {
        return mode == Mode::user ? entries_ != 0 : has_lock_;
    }

    [[nodiscard]] Span span_at(std::uint32_t address, Mode mode) const;

    /// Whether the mode has these rights for each of the bytes.
    [[nodiscard]] bool allows(AddressRange bytes, std::uint8_t rights, Mode mode) const;

    bool operator==(const Pmp&) const = default;

private:
    enum class Matching { off, top_of_range, four_bytes, power_of_two };

    [[nodiscard]] Matching matching(unsigned entry) const;
    [[nodiscard]] bool is_locked(unsigned entry) const;
    void configure(unsigned entry, std::uint8_t config);

    /// The first address and the end, which have up to 35 bits.
    [[nodiscard]] std::array<std::uint64_t, 2> bounds_of(unsigned entry) const;

    unsigned entries_;
    bool has_lock_ = false;
    std::array<std::uint8_t, most_entries> configs_{};
    std::array<std::uint32_t, most_entries> addresses_{};
};

}  // namespace pqvp::models
