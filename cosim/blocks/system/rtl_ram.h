#pragma once

#include "cosim/blocks/system/context.h"
#include "cosim/rtl/run/clocked_design.h"
#include "cosim/transactors/sram_pins.h"
#include "models/common/clock.h"
#include "models/ram/ram.h"

namespace pqvp::cosim {

/// The RAM controller's RTL in the way of every access but the debugger's. It refuses DMI.
///
/// A payload does not say who sent it. So a whole row goes to the DMA engine's port, and what is
/// no fetch to the CPU's.
class RtlRam final : public models::Ram {
public:
    RtlRam(const sc_core::sc_module_name& name, models::Clock& clock, const RtlContext& context,
           std::span<std::uint8_t> cells, Cycles wait_states = 0);

private:
    struct DataPins {
        DataPins(const Plugin& plugin, const std::string& user);

        std::uint8_t &request, &write, &strobe;
        std::uint32_t& address;
        std::uint64_t& wdata;
    };

    void move_data(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay) override;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) override;

    void access_row(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes, Cycle now);
    void edge(Cycle now);

    RtlContext context_;
    ClockedDesign design_;
    SramPins sram_;
    DataPins cpu_{design_, "cpu"};
    DataPins dma_{design_, "dma"};
    std::uint32_t& fetch_address_ = design_.pin<std::uint32_t>("fetch_address_i", 32);
    const std::uint32_t& fetch_data_ = design_.pin<std::uint32_t>("fetch_data_o", 32);
    const std::uint64_t& rdata_ = design_.pin<std::uint64_t>("rdata_o", 64);
    Cycle next_shown_ = 0;
};

}  // namespace pqvp::cosim
