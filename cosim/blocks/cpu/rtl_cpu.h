#pragma once

#include <memory>

#include "cosim/rtl/plugin/design.h"
#include "models/cpu/core.h"

namespace pqvp::models {
struct Machine;
}

namespace pqvp::cosim {

class RtlRun;

/// rtl/cpu in the place of an engine, in lockstep with the machine's hart. Its fetch and data ports
/// reach the machine's memories, and its AXI4-Lite manager the rest.
/// Throws InputError if the RTL does not compile or has the wrong pins.
std::unique_ptr<models::Core> make_rtl_cpu(models::Machine& machine, const RtlSources& sources,
                                           RtlRun& run);

}  // namespace pqvp::cosim
