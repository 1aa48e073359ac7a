#pragma once

#include <cstdint>

#include "models/common/interrupt_ports.h"
#include "models/common/peripheral.h"
#include "models/dma/engine.h"
#include "models/dma/memory_socket.h"

namespace pqvp::models {

/// The DMA engine as a device: its registers, its interrupt, and an alarm while it has work.
class Dma final : public Peripheral {
public:
    static constexpr std::uint32_t window_size = 0x1'0000;

    Dma(const sc_core::sc_module_name& name, Clock& clock, DataPort& data_port,
        const Parameters& parameters, std::uint32_t ram_base, std::uint64_t ram_size);

    DmaMemorySocket memory;  ///< Its socket issues absolute addresses.
    InterruptOutput irq{"irq", clock()};

    /// Connects the streams of the block in this slot.
    void attach(unsigned slot, StreamLink& link);

    void set_timing(TimingMode timing) { engine_.set_timing(timing); }
    void observe(DmaObserver& observer, DmaDetail detail) { engine_.observe(observer, detail); }
    [[nodiscard]] const DmaEngine& engine() const { return engine_; }

private:
    void edge(Cycle now);
    void after_edge(Cycle now);

    DataPort& data_port_;
    DmaEngine engine_;
    Alarm alarm_;
};

}  // namespace pqvp::models
