#pragma once

#include <systemc>
#include <tlm>

#include <tlm_utils/simple_initiator_socket.h>

#include "models/common/clock.h"
#include "models/common/data_port.h"
#include "models/dma/engine.h"

namespace pqvp::models {

/// The DMA engine's way to RAM, for model and RTL: by DMI, or where that is refused by
/// b_transport, which must not wait. The data port's rule gives the timing, not the delay.
class DmaMemorySocket final : public DmaMemory {
public:
    /// To be made inside the module that owns the socket.
    DmaMemorySocket(Clock& clock, DataPort& data_port, std::uint32_t base, std::uint64_t size);

    tlm_utils::simple_initiator_socket<DmaMemorySocket> socket{"memory_socket"};

    [[nodiscard]] bool free_at(Cycle cycle) const { return data_port_.free_at(cycle); }

    [[nodiscard]] bool holds(std::uint32_t address, std::uint32_t size) const override {
        return address >= base_ && std::uint64_t{address - base_} + size <= size_;
    }
    std::uint64_t load(std::uint32_t address, unsigned size, Cycle now) override;
    void store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle now) override;

private:
    void access(tlm::tlm_command command, std::uint32_t address, std::span<std::uint8_t> bytes,
                Cycle now);
    [[nodiscard]] bool dmi_covers(std::uint32_t address, std::size_t size) const;
    void invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last);

    Clock& clock_;
    DataPort& data_port_;
    std::uint32_t base_;
    std::uint64_t size_;
    tlm::tlm_dmi dmi_;
};

}  // namespace pqvp::models
