#include "cosim/transactors/apb.h"

namespace pqvp::cosim {
namespace {

struct ApbPins {
    explicit ApbPins(const BusPort& port)
        : psel{port.signal("psel")},
          penable{port.signal("penable")},
          pwrite{port.signal("pwrite")},
          pwdata{port.signal("pwdata")},
          prdata{port.signal("prdata")},
          pstrb{port.signal("pstrb", 0xff)},
          pready{port.signal("pready", 1)},
          pslverr{port.signal("pslverr")},
          paddr{port.address("paddr")} {}

    Signal psel, penable, pwrite, pwdata, prdata, pstrb, pready, pslverr;
    AddressSignal paddr;
};

class ApbDriver final : public BusDriver, ApbPins {
public:
    explicit ApbDriver(const BusPort& port) : BusDriver{port}, ApbPins{port} {
        port.signal("pprot").set(privileged_access);
    }

    void drive() override {
        psel.set(phase_ != Phase::idle);
        penable.set(phase_ == Phase::access);
    }

private:
    enum class Phase { idle, setup, access };

    void start() override {
        paddr.set(aligned_address());
        pwrite.set(access().is_write);
        pwdata.set(write_data());
        pstrb.set(access().is_write ? lanes() : 0);
        phase_ = Phase::setup;
    }

    Reply follow() override {
        if (phase_ == Phase::setup) {
            phase_ = Phase::access;
        } else if (phase_ == Phase::access && pready.high()) {
            phase_ = Phase::idle;
            return reply_of(!pslverr.high(), prdata.get());
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string_view awaited() const override { return "PREADY"; }

    Phase phase_ = Phase::idle;
};

class ApbResponder final : public BusResponder, ApbPins {
public:
    ApbResponder(const BusPort& port, BusTarget& target)
        : BusResponder{port, target, port.has("pslverr")}, ApbPins{port} {}

    void sample() override {
        if (request_) {
            forbid(!psel.high(), "PSEL falls before PREADY");
            forbid(!penable.high(), "PENABLE is low after the setup phase");
            forbid(shown() != *request_, "the request changes before PREADY");
        } else if (psel.high()) {
            forbid(penable.high(), "PENABLE is high with no setup phase before it");
            forbid(!pwrite.high() && pstrb.exists() && pstrb.high(), "PSTRB is not 0 in a read");
            request_ = shown();
        }
        if (response_) {
            request_.reset();
            response_.reset();
        } else if (request_) {
            response_ = serve(*request_);
            if (!response_ && !pready.exists()) {
                report("has no PREADY, and " + request_->to_string() + " needs a wait state");
            }
        }
    }

    void drive() override {
        pready.set(response_.has_value());
        pslverr.set(response_ && !response_->ok);
        prdata.set(response_ ? response_->data : 0);
    }

    [[nodiscard]] bool busy() const override { return request_.has_value(); }

private:
    [[nodiscard]] BusRequest shown() const {
        return pwrite.high() ? write_of(paddr.get(), pstrb.get(), pwdata.get())
                             : read_of(paddr.get(), all_lanes());
    }

    std::optional<BusRequest> request_;
    std::optional<BusResponse> response_;
};

}  // namespace

std::unique_ptr<BusDriver> make_apb_driver(const BusPort& port) {
    return std::make_unique<ApbDriver>(port);
}

std::unique_ptr<BusResponder> make_apb_responder(const BusPort& port, BusTarget& target) {
    return std::make_unique<ApbResponder>(port, target);
}

}  // namespace pqvp::cosim
