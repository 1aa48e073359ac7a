#pragma once

#include <vector>

#include "cosim/transactors/bus_pins.h"
#include "models/common/address_range.h"
#include "models/common/register_port.h"
#include "models/common/run_control.h"

namespace pqvp::cosim {

/// The test finisher, which belongs to the test bench and not to the SoC.
class FinisherPort final : public models::RegisterPort {
public:
    explicit FinisherPort(models::RunControl& control) : control_{control} {}

    void request(const models::RegisterAccess& access, Cycle now) override;
    std::optional<models::RegisterReply> reply(Cycle now) override;

private:
    models::RunControl& control_;
    models::RegisterReply reply_;
    Cycle requested_ = 0;
};

/// Joins the register ports of the devices outside the SoC's RTL to its pins `m_axi_*`.
class SocPorts {
public:
    static constexpr unsigned count = 20;

    explicit SocPorts(const Plugin& plugin);

    /// Throws InputError if all ports are taken.
    void connect(models::AddressRange window, models::RegisterPort& device);

    /// Before the devices' edge: shows them the request of this cycle.
    /// False if the SoC broke the protocol.
    [[nodiscard]] bool forward(Cycle now) {
        return (pins_.awvalid | pins_.wvalid | pins_.arvalid) == 0 || begin(now);
    }

    /// After the devices' edge, and before the SoC settles: shows it their response.
    void answer(Cycle now) {
        if (waiting_ != nullptr || (pins_.bvalid | pins_.rvalid) != 0) {
            follow(now);
        }
    }

    /// The access that the shared address and data pins show.
    [[nodiscard]] models::RegisterAccess shown_write() const {
        return {true, pins_.awaddr, pins_.wdata, pins_.wstrb};
    }

private:
    bool begin(Cycle now);
    void follow(Cycle now);

    SubordinatePins pins_;
    PinVector window_base_;
    PinVector window_size_;
    std::vector<models::RegisterPort*> devices_;

    models::RegisterPort* waiting_ = nullptr;
    unsigned port_ = 0;
    bool is_write_ = false;
    bool accepted_ = false;  ///< The response on the pins moves at the coming edge.
};

}  // namespace pqvp::cosim
