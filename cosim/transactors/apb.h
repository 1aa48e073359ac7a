#pragma once

#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"

// AMBA APB, from APB2 on (Arm IHI 0024).
namespace pqvp::cosim {

std::unique_ptr<BusDriver> make_apb_driver(const BusPort& port);
std::unique_ptr<BusResponder> make_apb_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
