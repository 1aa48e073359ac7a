#include "cosim/transactors/bus_pins.h"

namespace pqvp::cosim {

PinVector::PinVector(const Plugin& plugin, std::string_view name, unsigned ports,
                     unsigned field_width)
    : bytes_{static_cast<std::uint8_t*>(plugin.find_pin(name, ports * field_width).value)},
      width_{field_width} {}

SubordinatePins::SubordinatePins(const Plugin& plugin, unsigned ports)
    : awvalid{plugin.pin<std::uint32_t>("m_axi_awvalid_o", ports)},
      awready{plugin.pin<std::uint32_t>("m_axi_awready_i", ports)},
      wvalid{plugin.pin<std::uint32_t>("m_axi_wvalid_o", ports)},
      wready{plugin.pin<std::uint32_t>("m_axi_wready_i", ports)},
      bvalid{plugin.pin<std::uint32_t>("m_axi_bvalid_i", ports)},
      bready{plugin.pin<std::uint32_t>("m_axi_bready_o", ports)},
      arvalid{plugin.pin<std::uint32_t>("m_axi_arvalid_o", ports)},
      arready{plugin.pin<std::uint32_t>("m_axi_arready_i", ports)},
      rvalid{plugin.pin<std::uint32_t>("m_axi_rvalid_i", ports)},
      rready{plugin.pin<std::uint32_t>("m_axi_rready_o", ports)},
      awaddr{plugin.pin<std::uint32_t>("m_axi_awaddr_o", 24)},
      araddr{plugin.pin<std::uint32_t>("m_axi_araddr_o", 24)},
      wdata{plugin.pin<std::uint32_t>("m_axi_wdata_o", 32)},
      wstrb{plugin.pin<std::uint8_t>("m_axi_wstrb_o", 4)},
      bresp{plugin, "m_axi_bresp_i", ports, 2},
      rresp{plugin, "m_axi_rresp_i", ports, 2},
      rdata{plugin, "m_axi_rdata_i", ports, 32} {}

}  // namespace pqvp::cosim
