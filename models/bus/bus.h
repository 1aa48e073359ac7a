#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <systemc>
#include <tlm>
#include <vector>

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>

#include "base/parameters.h"
#include "models/common/link.h"
#include "models/common/route_request.h"

namespace pqvp::models {

/// The interconnect. It routes each access to the target whose window holds all of it, and gives
/// that target the offset within the window.
class Bus : public sc_core::sc_module {
public:
    static constexpr Cycles request_latency = 1;

    /// An unmapped address is refused by a default target, which is as slow as a real one.
    static constexpr Cycles decode_error_latency = 2;

    enum class Kind {
        device,
        memory,  ///< It has ports of its own in hardware, so the bus adds no time.
        model,   ///< A user's. What it takes adds to the time of a device of ours.
    };

    /// For any number of managers. The first that is bound is the CPU.
    struct Socket : tlm_utils::multi_passthrough_target_socket<Bus> {
        using multi_passthrough_target_socket::multi_passthrough_target_socket;
        tlm::tlm_fw_transport_if<>& get_base_interface() override;
    } socket{"socket"};

    /// Hears of what the other managers write to memory, which may be code.
    std::function<void(std::uint32_t address, std::uint32_t size)> on_memory_write;

    Bus(const sc_core::sc_module_name& name, Clock& clock,
        const Parameters& parameters = default_parameters());

    static Parameters default_parameters();
    static Cycles response_latency(const Parameters& parameters);

    /// Windows must not overlap.
    virtual void map(std::uint64_t base, std::uint64_t size, TargetSocket& target, Kind kind);

protected:
    virtual void b_transport(int initiator, tlm::tlm_generic_payload& payload,
                             sc_core::sc_time& delay);

    /// Puts the bus into a route that an initiator will use in place of b_transport.
    virtual void join(RegisterRoute& route) const;

    /// Hands the payload to its target, and adds none of the bus's own latency.
    void deliver(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    [[nodiscard]] bool is_memory(std::uint64_t address) const;
    [[nodiscard]] Clock& clock() const { return clock_; }

private:
    struct Route {
        std::uint64_t base;
        std::uint64_t size;
        int port;
        Kind kind;
    };

    unsigned transport_dbg(int initiator, tlm::tlm_generic_payload& payload);
    bool get_direct_mem_ptr(int initiator, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);
    void invalidate_direct_mem_ptr(int port, sc_dt::uint64 first, sc_dt::uint64 last);

    [[nodiscard]] const Route* decode(std::uint64_t address, std::uint64_t length) const;

    Clock& clock_;
    Cycles response_latency_;
    tlm_utils::multi_passthrough_initiator_socket<Bus> targets_{"targets"};
    std::vector<Route> routes_;  ///< In order of address.
    std::deque<Link> links_;     ///< By port.
};

}  // namespace pqvp::models
