#pragma once

#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"

// The Open Bus Interface of the OpenHW Group.
namespace pqvp::cosim {

std::unique_ptr<BusDriver> make_obi_driver(const BusPort& port);
std::unique_ptr<BusResponder> make_obi_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
