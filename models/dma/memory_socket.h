#pragma once

#include <systemc>
#include <tlm>

#include <tlm_utils/simple_initiator_socket.h>

#include "models/common/clock.h"
#include "models/common/data_port.h"
#include "models/dma/engine.h"

namespace pqvp::models {

/// The DMA engine's way to memory, for model and RTL: by DMI, or where that is refused by
/// b_transport, which must not wait. The data port's rule gives the timing, not the delay.
class DmaMemorySocket final : public DmaMemory {
public:
    /// To be made inside the module that owns the socket.
    DmaMemorySocket(Clock& clock, DataPort& data_port, AddressRange ram_range);

    tlm_utils::simple_initiator_socket<DmaMemorySocket> socket{"memory_socket"};

    std::uint64_t load(std::uint32_t address, unsigned size, Cycle now) override;
    void store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle now) override;
    bool allows_bursts(AddressRange bytes, bool writes) override;

private:
    /// Null without DMI.
    [[nodiscard]] std::uint8_t* direct(std::uint32_t address, std::size_t size) const;
    void access(tlm::tlm_command command, std::uint32_t address, std::span<std::uint8_t> bytes,
                Cycle now);
    void invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last);

    Clock& clock_;
    DataPort& data_port_;
    tlm::tlm_dmi dmi_;  ///< Of RAM. What is read-only goes by b_transport.
};

}  // namespace pqvp::models
