#pragma once

#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"

// AMBA AHB-Lite (Arm IHI 0033).
namespace pqvp::cosim {

std::unique_ptr<BusDriver> make_ahb_driver(const BusPort& port);
std::unique_ptr<BusResponder> make_ahb_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
