#pragma once

#include <optional>
#include <string>

#include "cosim/rtl/plugin/plugin.h"
#include "models/common/cycle.h"
#include "models/common/register_access.h"

namespace pqvp::cosim {

/// Drives a design's AXI4-Lite subordinate port `s_axi_*`, one transfer at a time, and checks
/// that it keeps the protocol.
class AxiLiteManager {
public:
    /// A transfer that takes longer is never going to end.
    static constexpr Cycles patience = 1000;

    AxiLiteManager(const Plugin& plugin, unsigned address_width);

    /// Puts a request on the pins. The port must not be busy.
    void begin(const models::RegisterAccess& access);

    /// From begin() until the response.
    [[nodiscard]] bool busy() const { return access_.has_value(); }

    struct Events {
        bool taken = false;  ///< The last part of the request moves at this edge.
        std::optional<models::RegisterReply> reply;
    };

    /// To be called in each cycle, once the design has settled.
    Events sample() { return busy() || shows_response() ? follow_transfer() : Events{}; }

    [[nodiscard]] bool shows_response() const { return (bvalid_ | rvalid_) != 0; }

    /// To be called after each edge: lowers the VALID of what has moved.
    void after_edge() {
        awvalid_ = address_left_ ? 1 : 0;
        wvalid_ = data_left_ ? 1 : 0;
        arvalid_ = read_left_ ? 1 : 0;
    }

    /// Forgets a transfer, for a reset.
    void clear();

    /// Empty unless the subordinate has broken the protocol, or does not answer.
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    /// An address pin, whose storage is as narrow as its width allows.
    class Address {
    public:
        Address(const Plugin& plugin, std::string_view name, unsigned width);
        void set(std::uint32_t address) const;

    private:
        void* storage_;
        unsigned width_;
    };

    Events follow_transfer();
    [[nodiscard]] std::string pending_transfer() const;

    std::uint8_t &awvalid_, &awready_, &wvalid_, &wready_, &wstrb_, &bvalid_, &bresp_;
    std::uint8_t &arvalid_, &arready_, &rvalid_, &rresp_;
    std::uint32_t &wdata_, &rdata_;
    Address awaddr_, araddr_;

    std::optional<models::RegisterAccess> access_;
    bool address_left_ = false;
    bool data_left_ = false;
    bool read_left_ = false;
    Cycles waited_ = 0;
    std::string fault_;
};

}  // namespace pqvp::cosim
