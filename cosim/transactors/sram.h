#pragma once

#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"

// A plain memory port: a select, an address and data, with or without a ready signal.
namespace pqvp::cosim {

std::unique_ptr<BusDriver> make_sram_driver(const BusPort& port);
std::unique_ptr<BusResponder> make_sram_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
