#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "models/common/interrupt_ports.h"
#include "models/common/peripheral.h"
#include "models/dma/engine.h"
#include "models/dma/memory_socket.h"
#include "models/dma/streams.h"
#include "models/slot/slot.h"

namespace pqvp::models {

/// The DMA engine as a device: its registers, its interrupt, and an alarm while it has work.
class Dma final : public Peripheral {
public:
    static constexpr std::uint32_t window_size = 0x1'0000;

    SC_HAS_PROCESS(Dma);
    Dma(const sc_core::sc_module_name& name, Clock& clock, DataPort& data_port,
        const Parameters& parameters, std::vector<DmaRange> memories);

    DmaMemorySocket memory;  ///< Its socket issues absolute addresses.
    InterruptOutput irq{"irq", clock()};

    /// The sockets for the block that firmware names by an address in `window`.
    DmaStreams& add_streams(AddressRange window);

    /// Adds those sockets, and binds them straight to the slot's.
    void attach(AddressRange window, Slot& slot);

    /// At the edge of `now`.
    void reset(Cycle now);

    void set_timing(TimingMode timing) { engine_.set_timing(timing); }
    void observe(DmaObserver& observer, DmaDetail detail) { engine_.observe(observer, detail); }
    [[nodiscard]] const DmaEngine& engine() const { return engine_; }

private:
    void end_of_elaboration() override;
    void transport_for_ever() { memory.transport_for_ever(); }
    void edge(Cycle now);
    void after_edge(Cycle now);

    DataPort& data_port_;
    DmaEngine engine_;
    Alarm alarm_;
    std::deque<DmaStreams> streams_;
    std::vector<DmaStreams*> by_socket_;  ///< Those that have no direct link.
};

}  // namespace pqvp::models
