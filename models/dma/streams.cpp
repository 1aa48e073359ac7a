#include "models/dma/streams.h"

#include "models/slot/stream_target.h"

namespace pqvp::models {

DmaStreams::DmaStreams(const sc_core::sc_module_name& name, Clock& clock, AddressRange window)
    : sc_module{name},
      window_{window},
      writer_{to_block, tlm::TLM_WRITE_COMMAND, clock, link_},
      reader_{from_block, tlm::TLM_READ_COMMAND, clock, link_} {}

StreamLink* DmaStreams::direct_link() {
    const auto link_behind = [](StreamInitiator::Socket& socket, tlm::tlm_command command) {
        const auto* target = dynamic_cast<const StreamTarget*>(socket.get_interface());
        return target != nullptr && target->command() == command ? &target->link() : nullptr;
    };
    StreamLink* link = link_behind(to_block, tlm::TLM_WRITE_COMMAND);
    return link == link_behind(from_block, tlm::TLM_READ_COMMAND) ? link : nullptr;
}

void DmaStreams::before_edge(Cycle now) {
    writer_.before_edge(now);
    reader_.before_edge(now);
}

void DmaStreams::after_edge(Cycle now) {
    writer_.after_edge(now);
    reader_.after_edge(now);
}

}  // namespace pqvp::models
