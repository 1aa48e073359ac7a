#pragma once

#include "cosim/blocks/system/dma_lockstep.h"
#include "cosim/blocks/system/rtl_device.h"
#include "models/common/data_port.h"
#include "models/common/interrupt_line.h"

namespace pqvp::cosim {

/// The DMA engine's RTL between the blocks' links and a memory. A stalled engine is not clocked.
class RtlDma final : public RtlDevice {
public:
    RtlDma(const RtlContext& context, const Parameters& parameters, models::DmaMemory& memory,
           models::DataPort& data_port);

    models::InterruptLine irq;

    /// Connects the streams of the block in this window, which must be one of the RTL's slots.
    void attach(models::AddressRange window, models::StreamLink& link);

    /// Pulls the reset pin, outside simulated time.
    void reset(Cycle now);

    [[nodiscard]] std::map<std::string, Bytes> registers() { return design().registers(); }

private:
    void drive_inputs(Cycle now) override;
    void before_edge(Cycle now, const PortEvents& events) override;
    void after_edge(Cycle now) override;
    RowAccess use_memory(Cycle now);

    models::DmaMemory& memory_;
    models::DataPort& data_port_;
    StreamPins streams_{design()};
    std::optional<DmaLockstep> lockstep_;
    std::uint64_t row_read_ = 0;

    const std::uint8_t& request_ = bit("memory_request_o");
    std::uint8_t& grant_ = bit("memory_grant_i");
    const std::uint8_t& write_ = bit("memory_write_o");
    const std::uint32_t& address_ = design().pin<std::uint32_t>("memory_address_o", 32);
    const std::uint8_t& strobe_ = design().pin<std::uint8_t>("memory_strobe_o", 8);
    const std::uint64_t& wdata_ = design().pin<std::uint64_t>("memory_wdata_o", 64);
    std::uint64_t& rdata_ = design().pin<std::uint64_t>("memory_rdata_i", 64);
    const std::uint8_t& irq_pin_ = bit("irq_o");
};

}  // namespace pqvp::cosim
