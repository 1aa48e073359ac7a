#include "cosim/transactors/bus_responder.h"

#include <fmt/core.h>

#include <bit>

namespace pqvp::cosim {

std::string BusRequest::to_string() const {
    const int lane = lanes != 0 ? std::countr_zero(lanes) : 0;
    return is_write
               ? fmt::format("the write of {:#x} to {:#010x}", data >> (8 * lane), address + lane)
               : fmt::format("the read of {:#010x}", address + lane);
}

void BusResponder::report_lost_error(const BusRequest& request) {
    report(fmt::format("has no signal for an error, and {} has failed", request.to_string()));
}

}  // namespace pqvp::cosim
