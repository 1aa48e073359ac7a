// The transactor for each protocol.

#include <stdexcept>

#include "cosim/transactors/ahb.h"
#include "cosim/transactors/apb.h"
#include "cosim/transactors/axi.h"
#include "cosim/transactors/obi.h"
#include "cosim/transactors/sram.h"
#include "cosim/transactors/wishbone.h"

namespace pqvp::cosim {
namespace {

struct Makers {
    std::unique_ptr<BusDriver> (*driver)(const BusPort&);
    std::unique_ptr<BusResponder> (*responder)(const BusPort&, BusTarget&);
};

Makers makers_for(const BusPort& port) {
    switch (port.protocol->family) {
        using enum Protocol::Family;
        case axi: return {make_axi_driver, make_axi_responder};
        case apb: return {make_apb_driver, make_apb_responder};
        case ahb: return {make_ahb_driver, make_ahb_responder};
        case wishbone: return {make_wishbone_driver, make_wishbone_responder};
        case obi: return {make_obi_driver, make_obi_responder};
        case sram: return {make_sram_driver, make_sram_responder};
        case stream: break;
    }
    throw std::logic_error{"a stream has no addresses"};
}

}  // namespace

std::unique_ptr<BusDriver> make_driver(const BusPort& port) {
    std::unique_ptr<BusDriver> driver = makers_for(port).driver(port);
    driver->drive();
    return driver;
}

std::unique_ptr<BusResponder> make_responder(const BusPort& port, BusTarget& target) {
    std::unique_ptr<BusResponder> responder = makers_for(port).responder(port, target);
    responder->drive();
    return responder;
}

}  // namespace pqvp::cosim
