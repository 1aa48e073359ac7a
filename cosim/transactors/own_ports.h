#pragma once

#include "cosim/rtl/plugin/plugin.h"
#include "cosim/transactors/bus_port.h"

namespace pqvp::cosim {

/// A transfer to one of our own blocks that takes longer is never going to end.
inline constexpr Cycles own_timeout = 1000;

/// The AXI4-Lite port `s_axi` of our own blocks. Throws InputError for a wrong pin.
BusPort own_register_port(const Plugin& plugin, unsigned address_width);

}  // namespace pqvp::cosim
