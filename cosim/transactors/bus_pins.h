#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "cosim/rtl/plugin/plugin.h"

namespace pqvp::cosim {

/// A pin that holds one field for each of several ports, the first port's lowest.
class PinVector {
public:
    /// A field has 1, 2, 4, 8 or 32 bits.
    PinVector(const Plugin& plugin, std::string_view name, unsigned ports,
              unsigned field_width = 1);

    [[nodiscard]] std::uint32_t operator[](unsigned port) const {
        const unsigned first = port * width_;
        if (width_ == 32) {
            std::uint32_t word = 0;
            std::memcpy(&word, bytes_ + first / 8, sizeof word);
            return word;
        }
        return (bytes_[first / 8] >> (first % 8)) & ((1U << width_) - 1);
    }

    void set(unsigned port, std::uint32_t value) {
        const unsigned first = port * width_;
        if (width_ == 32) {
            std::memcpy(bytes_ + first / 8, &value, sizeof value);
            return;
        }
        const unsigned mask = ((1U << width_) - 1) << (first % 8);
        bytes_[first / 8] = static_cast<std::uint8_t>((bytes_[first / 8] & ~mask) |
                                                      ((value << (first % 8)) & mask));
    }

private:
    std::uint8_t* bytes_;
    unsigned width_;
};

/// The pins `m_axi_*`, by which the interconnect, or the SoC, reaches its subordinates. A VALID or
/// READY has a bit for each port.
struct SubordinatePins {
    /// For 17 to 32 ports.
    SubordinatePins(const Plugin& plugin, unsigned ports);

    std::uint32_t &awvalid, &awready, &wvalid, &wready, &bvalid, &bready;
    std::uint32_t &arvalid, &arready, &rvalid, &rready;
    std::uint32_t &awaddr, &araddr, &wdata;
    std::uint8_t& wstrb;
    PinVector bresp, rresp, rdata;
};

/// The values of BRESP and RRESP.
namespace axi {
inline constexpr std::uint32_t okay = 0;
inline constexpr std::uint32_t subordinate_error = 2;
inline constexpr std::uint32_t decode_error = 3;
}  // namespace axi

}  // namespace pqvp::cosim
