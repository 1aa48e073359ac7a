#pragma once

#include <vector>

#include "cosim/blocks/system/bus_bench.h"
#include "models/bus/bus.h"

namespace pqvp::cosim {

/// The interconnect's RTL in the way of the CPU's register accesses. It is clocked only during one.
/// Memories have ports of their own in hardware, so their traffic goes past it.
class RtlBus final : public models::Bus {
public:
    RtlBus(const sc_core::sc_module_name& name, models::Clock& clock, const Parameters& parameters,
           const RtlContext& context);

    void map(std::uint64_t base, std::uint64_t size, models::TargetSocket& target,
             Kind kind) override;

private:
    void b_transport(int initiator, tlm::tlm_generic_payload& payload,
                     sc_core::sc_time& delay) override;
    /// No access may go around the RTL.
    void join(models::RegisterRoute& route) const override { route = {}; }
    models::RegisterReply serve(unsigned port, const models::RegisterAccess& access, Cycle& now);

    std::vector<std::uint64_t> bases_;  ///< By port.
    BusBench bench_;
    unsigned length_ = 0;  ///< Of the access under way, which AXI4-Lite does not carry for a read.
};

}  // namespace pqvp::cosim
