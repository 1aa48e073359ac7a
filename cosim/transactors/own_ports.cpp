#include "cosim/transactors/own_ports.h"

#include <fmt/core.h>

namespace pqvp::cosim {

BusPort own_register_port(const Plugin& plugin, unsigned address_width) {
    BusPort port{.protocol = &find_protocol("axi4-lite"),
                 .name = "s_axi",
                 .options = {.timeout = own_timeout}};
    for (const SignalRule& rule : port.protocol->signals) {
        const std::string_view role = rule.role();
        if (role.ends_with("prot")) {
            continue;
        }
        const unsigned width = role.ends_with("addr") ? address_width
                               : role == "wstrb"      ? 4
                                                      : rule.least_bits;
        const char direction = rule.source == Side::manager ? 'i' : 'o';
        port.pins[role] =
            PinSlice::all_of(plugin.find_pin(fmt::format("s_axi_{}_{}", role, direction), width));
    }
    return port;
}

}  // namespace pqvp::cosim
