#pragma once

#include <systemc>

#include "cosim/transactors/bus_responder.h"
#include "models/dma/memory_socket.h"

namespace pqvp::cosim {

/// The way from a block's manager port to the SoC's bus.
class ManagerLink final : public sc_core::sc_module, public BusTarget {
public:
    /// `memories` are those that never wait, and so can be reached within a clock edge.
    SC_HAS_PROCESS(ManagerLink);
    ManagerLink(const sc_core::sc_module_name& name, models::Clock& clock,
                models::DataPort& data_port, std::vector<models::DmaRange> memories);

    models::DmaMemorySocket to_memories;
    models::DmaMemorySocket to_others;  ///< From a thread, in the cycle after the request.

    Cycle now = 0;  ///< Of the edge at which it serves.
    std::uint64_t served = 0;

    /// Hears of each request when it has been served.
    std::function<void(const BusRequest&, const BusResponse&, Cycle now)> on_transfer;

    std::optional<BusResponse> serve(const BusRequest& request) override;

    /// Forgets the request that it is serving. An access that has been issued ends unheard.
    void drop_request();

private:
    void transport_for_ever() { to_others.transport_for_ever(); }
    void issue(const BusRequest& request);

    std::optional<BusResponse> response_;  ///< As far as it is known.
    bool pending_is_dropped_ = false;
    unsigned lanes_left_ = 0;
    unsigned lane_ = 0;  ///< The first of the access that was issued last.
    models::DmaMemorySocket* way_ = &to_memories;
};

}  // namespace pqvp::cosim
