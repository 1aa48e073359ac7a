#pragma once

#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"

// Wishbone B4, classic and pipelined.
namespace pqvp::cosim {

std::unique_ptr<BusDriver> make_wishbone_driver(const BusPort& port);
std::unique_ptr<BusResponder> make_wishbone_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
