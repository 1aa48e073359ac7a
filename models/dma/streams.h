#pragma once

#include "models/common/address_range.h"
#include "models/dma/stream_initiator.h"

namespace pqvp::models {

/// The DMA engine's sockets for the two streams of one block. Both must be bound.
class DmaStreams final : public sc_core::sc_module {
public:
    StreamInitiator::Socket to_block{"to_block"};
    StreamInitiator::Socket from_block{"from_block"};

    DmaStreams(const sc_core::sc_module_name& name, Clock& clock, AddressRange window);

    [[nodiscard]] AddressRange window() const { return window_; }

    /// After elaboration: the block's own link, if both sockets are bound straight to one Slot.
    /// The sockets then carry nothing.
    [[nodiscard]] StreamLink* direct_link();

    /// Otherwise the engine uses this link, and calls the two functions below at each edge.
    [[nodiscard]] StreamLink& socket_link() { return link_; }
    void before_edge(Cycle now);
    void after_edge(Cycle now);

private:
    AddressRange window_;
    StreamLink link_;
    StreamInitiator writer_;
    StreamInitiator reader_;
};

}  // namespace pqvp::models
