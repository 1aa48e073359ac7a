#pragma once

#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"

// AMBA AXI4 and AXI4-Lite (Arm IHI 0022). A Lite port is one that lacks the signals for bursts.
namespace pqvp::cosim {

struct AxiPins {
    enum Burst : unsigned { fixed, incrementing, wrapping };
    enum Response : unsigned { okay, exclusive_okay, subordinate_error };

    struct AddressChannel {
        /// `channel` is "aw" or "ar".
        AddressChannel(const BusPort& port, const std::string& channel);

        Signal valid, ready, len, size, burst, id;
        AddressSignal addr;
    };

    explicit AxiPins(const BusPort& port);

    AddressChannel aw, ar;
    Signal wvalid, wready, wdata, wstrb, wlast;
    Signal bvalid, bready, bresp, bid;
    Signal rvalid, rready, rdata, rresp, rlast, rid;
};

/// Each transfer is a burst of one beat. It is always ready for a response.
class AxiDriver final : public BusDriver, AxiPins {
public:
    explicit AxiDriver(const BusPort& port);

    void drive() override {
        aw.valid.set(address_left_);
        wvalid.set(data_left_);
        ar.valid.set(read_left_);
    }

    /// Whether the last part of the request has moved in the cycle that was sampled last.
    [[nodiscard]] bool taken() const { return taken_; }

    /// While this is false and it is not busy, it needs neither sample() nor drive().
    [[nodiscard]] bool shows_response() const { return (bvalid.get() | rvalid.get()) != 0; }

    /// Forgets a transfer, for a reset.
    void clear();

private:
    void start() override;
    Reply follow() override;
    models::RegisterReply take_response();
    [[nodiscard]] std::string_view awaited() const override;

    bool is_lite_;
    bool address_left_ = false;
    bool data_left_ = false;
    bool read_left_ = false;
    bool awaits_response_ = false;
    bool taken_ = false;
};

std::unique_ptr<BusDriver> make_axi_driver(const BusPort& port);
std::unique_ptr<BusResponder> make_axi_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
