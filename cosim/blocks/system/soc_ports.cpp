#include "cosim/blocks/system/soc_ports.h"

#include <bit>
#include <utility>

#include "base/arithmetic.h"
#include "base/error.h"
#include "models/finisher/finisher.h"

namespace pqvp::cosim {

void FinisherPort::request(const models::RegisterAccess& access, Cycle now) {
    requested_ = now;
    reply_.ok = access.word_offset() == 0;
    if (reply_.ok && access.is_write) {
        models::Finisher::obey(access.merged_into(0), now, control_);
    }
}

std::optional<models::RegisterReply> FinisherPort::reply(Cycle now) {
    return now > requested_ ? std::optional{reply_} : std::nullopt;
}

SocPorts::SocPorts(const Plugin& plugin)
    : pins_{plugin, count},
      window_base_{plugin, "window_base_i", count, 32},
      window_size_{plugin, "window_size_i", count, 32} {
    pins_.awready = pins_.wready = pins_.arready = static_cast<std::uint32_t>(low_bits(count));
}

void SocPorts::connect(models::AddressRange window, models::RegisterPort& device) {
    const auto port = static_cast<unsigned>(devices_.size());
    if (port == count) {
        throw InputError{"the RTL of the SoC has ports for {} devices", count};
    }
    window_base_.set(port, window.base);
    window_size_.set(port, static_cast<std::uint32_t>(window.size));
    devices_.push_back(&device);
}

bool SocPorts::begin(Cycle now) {
    const std::uint32_t selected = pins_.awvalid | pins_.arvalid;
    port_ = std::countr_zero(selected);
    is_write_ = pins_.awvalid != 0;
    if (waiting_ != nullptr || !std::has_single_bit(selected) || port_ >= devices_.size() ||
        pins_.awvalid != pins_.wvalid || pins_.awvalid == pins_.arvalid) {
        return false;
    }
    waiting_ = devices_[port_];
    waiting_->request(is_write_ ? shown_write() : models::RegisterAccess::read(pins_.araddr), now);
    return true;
}

void SocPorts::follow(Cycle now) {
    if (std::exchange(accepted_, false)) {
        pins_.bvalid = pins_.rvalid = 0;
    }
    if (const auto reply = waiting_ != nullptr ? waiting_->reply(now) : std::nullopt) {
        waiting_ = nullptr;
        (is_write_ ? pins_.bvalid : pins_.rvalid) = 1U << port_;
        (is_write_ ? pins_.bresp : pins_.rresp)
            .set(port_, reply->ok ? axi::okay : axi::subordinate_error);
        pins_.rdata.set(port_, reply->data);
    }
    accepted_ = ((pins_.bvalid & pins_.bready) | (pins_.rvalid & pins_.rready)) != 0;
}

}  // namespace pqvp::cosim
