#include "cosim/transactors/axi_lite_manager.h"

#include <fmt/core.h>

#include "base/arithmetic.h"

namespace pqvp::cosim {
namespace {

std::uint8_t& narrow(const Plugin& plugin, std::string_view name, unsigned width = 1) {
    return plugin.pin<std::uint8_t>(name, width);
}

}  // namespace

AxiLiteManager::Address::Address(const Plugin& plugin, std::string_view name, unsigned width)
    : storage_{width <= 8    ? static_cast<void*>(&plugin.pin<std::uint8_t>(name, width))
               : width <= 16 ? static_cast<void*>(&plugin.pin<std::uint16_t>(name, width))
                             : &plugin.pin<std::uint32_t>(name, width)},
      width_{width} {}

void AxiLiteManager::Address::set(std::uint32_t address) const {
    const auto bits = static_cast<std::uint32_t>(address & low_bits(width_));
    if (width_ <= 8) {
        *static_cast<std::uint8_t*>(storage_) = static_cast<std::uint8_t>(bits);
    } else if (width_ <= 16) {
        *static_cast<std::uint16_t*>(storage_) = static_cast<std::uint16_t>(bits);
    } else {
        *static_cast<std::uint32_t*>(storage_) = bits;
    }
}

AxiLiteManager::AxiLiteManager(const Plugin& plugin, unsigned address_width)
    : awvalid_{narrow(plugin, "s_axi_awvalid_i")},
      awready_{narrow(plugin, "s_axi_awready_o")},
      wvalid_{narrow(plugin, "s_axi_wvalid_i")},
      wready_{narrow(plugin, "s_axi_wready_o")},
      wstrb_{narrow(plugin, "s_axi_wstrb_i", 4)},
      bvalid_{narrow(plugin, "s_axi_bvalid_o")},
      bresp_{narrow(plugin, "s_axi_bresp_o", 2)},
      arvalid_{narrow(plugin, "s_axi_arvalid_i")},
      arready_{narrow(plugin, "s_axi_arready_o")},
      rvalid_{narrow(plugin, "s_axi_rvalid_o")},
      rresp_{narrow(plugin, "s_axi_rresp_o", 2)},
      wdata_{plugin.pin<std::uint32_t>("s_axi_wdata_i", 32)},
      rdata_{plugin.pin<std::uint32_t>("s_axi_rdata_o", 32)},
      awaddr_{plugin, "s_axi_awaddr_i", address_width},
      araddr_{plugin, "s_axi_araddr_i", address_width} {
    narrow(plugin, "s_axi_bready_i") = 1;
    narrow(plugin, "s_axi_rready_i") = 1;
}

void AxiLiteManager::begin(const models::RegisterAccess& access) {
    access_ = access;
    waited_ = 0;
    if (access.is_write) {
        awaddr_.set(access.offset);
        wdata_ = access.data;
        wstrb_ = access.strobe;
        address_left_ = data_left_ = true;
    } else {
        araddr_.set(access.offset);
        read_left_ = true;
    }
    after_edge();
}

void AxiLiteManager::clear() {
    access_.reset();
    address_left_ = data_left_ = read_left_ = false;
    after_edge();
}

AxiLiteManager::Events AxiLiteManager::follow_transfer() {
    const bool requesting = address_left_ || data_left_ || read_left_;
    const bool awaits_write = busy() && !requesting && access_->is_write;
    const bool awaits_read = busy() && !requesting && !access_->is_write;
    if ((bvalid_ != 0 && !awaits_write) || (rvalid_ != 0 && !awaits_read)) {
        fault_ =
            fmt::format("port s_axi breaks the protocol: {}VALID is high with no request taken",
                        bvalid_ != 0 && !awaits_write ? 'B' : 'R');
        return {};
    }
    if (bvalid_ != 0 || rvalid_ != 0) {
        access_.reset();
        return {.reply = awaits_write ? models::RegisterReply{.ok = bresp_ == 0}
                                      : models::RegisterReply{.ok = rresp_ == 0, .data = rdata_}};
    }

    address_left_ = address_left_ && awready_ == 0;
    data_left_ = data_left_ && wready_ == 0;
    read_left_ = read_left_ && arready_ == 0;
    if (++waited_ == patience) {
        fault_ = fmt::format("port s_axi does not answer: {} for {} cycles", pending_transfer(),
                             patience);
    }
    return {.taken = requesting && !address_left_ && !data_left_ && !read_left_};
}

std::string AxiLiteManager::pending_transfer() const {
    const char* awaited = address_left_       ? "AWREADY"
                          : data_left_        ? "WREADY"
                          : read_left_        ? "ARREADY"
                          : access_->is_write ? "BVALID"
                                              : "RVALID";
    return access_->is_write
               ? fmt::format("the write of {:#x} to offset {:#x} has waited on {}", access_->data,
                             access_->offset, awaited)
               : fmt::format("the read of offset {:#x} has waited on {}", access_->offset, awaited);
}

}  // namespace pqvp::cosim
