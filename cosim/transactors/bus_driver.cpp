#include "cosim/transactors/bus_driver.h"

#include <fmt/core.h>

#include <bit>

namespace pqvp::cosim {

BusDriver::BusDriver(const BusPort& port)
    : Transactor{port},
      timeout_{port.options.timeout},
      can_write_{port.supports(SignalRule::Need::writes)},
      can_read_{port.supports(SignalRule::Need::reads)} {}

BusDriver::Piece BusDriver::first_piece(unsigned strobe) const {
    const auto lane = static_cast<unsigned>(std::countr_zero(strobe)) % 4;
    const unsigned size_log2 = strobe == 0xf                                ? 2
                               : lane % 2 == 0 && (strobe >> lane & 3) == 3 ? 1
                                                                            : 0;
    return {access_.word_offset() + lane, size_log2,
            static_cast<unsigned>(low_bits(1U << size_log2)) << lane};
}

void BusDriver::report_timeout() {
    report(
        fmt::format("does not answer: the {} offset {:#x} has waited on {} for {} cycles",
                    access_.is_write ? fmt::format("write of {:#x} to", access_.data) : "read of",
                    access_.offset, awaited(), timeout_));
}

}  // namespace pqvp::cosim
