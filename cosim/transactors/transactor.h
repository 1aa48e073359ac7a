#pragma once

#include <string>
#include <string_view>

#include "cosim/transactors/bus_port.h"

namespace pqvp::cosim {

/// Eight ones for each bit of `lanes`.
constexpr std::uint64_t bits_of_lanes(unsigned lanes) {
    // The product spreads four bits out to the low bit of each byte.
    const auto spread = [](unsigned four) {
        return ((four * 0x0020'4081U) & 0x0101'0101U) * 0xffU;
    };
    return spread(lanes & 0xf) | std::uint64_t{spread(lanes >> 4 & 0xf)} << 32;
}

/// Stands at the other end of one of a design's ports, and checks that it keeps the protocol.
///
/// A cycle is: the design settles, sample(), the clock rises, drive(). So what a transactor shows
/// depends only on earlier cycles, and a cycle needs no more than two evaluations.
class Transactor {
public:
    Transactor(const Transactor&) = delete;
    Transactor& operator=(const Transactor&) = delete;
    virtual ~Transactor() = default;

    /// Puts the next cycle's values on the design's inputs.
    virtual void drive() = 0;

    /// Empty until the design has broken the protocol, or fails to answer.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    [[nodiscard]] const std::string& name() const { return name_; }

protected:
    explicit Transactor(const BusPort& port) : name_{port.name}, bytes_{port.bytes()} {}

    /// The first fault stands. `what` follows the port's name.
    void report(std::string_view what);

    void forbid(bool happens, std::string_view violation) {
        if (happens) [[unlikely]] {
            report_violation(violation);
        }
    }

    /// The width of the bus.
    [[nodiscard]] unsigned bytes() const { return bytes_; }

private:
    void report_violation(std::string_view violation);

    std::string name_;
    unsigned bytes_;
    std::string fault_;
};

}  // namespace pqvp::cosim
