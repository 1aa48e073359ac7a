#include "cosim/transactors/obi.h"

namespace pqvp::cosim {
namespace {

struct ObiPins {
    explicit ObiPins(const BusPort& port)
        : req{port.signal("req")},
          gnt{port.signal("gnt", 1)},
          we{port.signal("we")},
          wdata{port.signal("wdata")},
          be{port.signal("be", 0xff)},
          rvalid{port.signal("rvalid")},
          rready{port.signal("rready", 1)},
          rdata{port.signal("rdata")},
          err{port.signal("err")},
          aid{port.signal("aid")},
          rid{port.signal("rid")},
          addr{port.address("addr")} {}

    Signal req, gnt, we, wdata, be, rvalid, rready, rdata, err, aid, rid;
    AddressSignal addr;
};

class ObiDriver final : public BusDriver, ObiPins {
public:
    explicit ObiDriver(const BusPort& port) : BusDriver{port}, ObiPins{port} { rready.set(1); }

    void drive() override { req.set(phase_ == Phase::address); }

private:
    enum class Phase { idle, address, response };

    void start() override {
        addr.set(aligned_address());
        we.set(access().is_write);
        wdata.set(write_data());
        be.set(lanes());
        aid.set(aid.get() + 1);
        phase_ = Phase::address;
    }

    Reply follow() override {
        if (phase_ == Phase::response && rvalid.high()) {
            forbid(aid.exists() && rid.exists() && rid.get() != aid.get(),
                   "rid is not the aid of the request");
            phase_ = Phase::idle;
            return reply_of(!err.high(), rdata.get());
        }
        forbid(rvalid.high(), "rvalid is high with no request granted");
        if (phase_ == Phase::address && gnt.high()) {
            phase_ = Phase::response;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string_view awaited() const override {
        return phase_ == Phase::address ? "gnt" : "rvalid";
    }

    Phase phase_ = Phase::idle;
};

/// It grants ahead of a request, so a target that never waits serves one in each cycle.
class ObiResponder final : public BusResponder, ObiPins {
public:
    ObiResponder(const BusPort& port, BusTarget& target)
        : BusResponder{port, target, port.has("err")}, ObiPins{port} {}

    void sample() override {
        if (rready.high()) {
            response_.reset();
        }
        if (req.high()) {
            const Tagged shown{we.high() ? write_of(addr.get(), be.get(), wdata.get())
                                         : read_of(addr.get(), be.get()),
                               aid.get()};
            forbid(waiting_ && shown != *waiting_, "the request changes before gnt");
            waiting_.reset();
            (granted_ ? waiting_ : granted_) = shown;
        } else {
            forbid(waiting_.has_value(), "req falls before gnt");
        }
        if (granted_ && !response_ && (response_ = serve(granted_->request))) {
            response_id_ = granted_->id;
            granted_.reset();
        }
    }

    void drive() override {
        gnt.set(!granted_);
        rvalid.set(response_.has_value());
        err.set(response_ && !response_->ok);
        if (response_) {
            rdata.set(response_->data);
            rid.set(response_id_);
        }
    }

    [[nodiscard]] bool busy() const override { return waiting_ || granted_ || response_; }

private:
    struct Tagged {
        BusRequest request;
        std::uint64_t id;

        bool operator==(const Tagged&) const = default;
    };

    std::optional<Tagged> waiting_;
    std::optional<Tagged> granted_;
    std::optional<BusResponse> response_;
    std::uint64_t response_id_ = 0;
};

}  // namespace

std::unique_ptr<BusDriver> make_obi_driver(const BusPort& port) {
    return std::make_unique<ObiDriver>(port);
}

std::unique_ptr<BusResponder> make_obi_responder(const BusPort& port, BusTarget& target) {
    return std::make_unique<ObiResponder>(port, target);
}

}  // namespace pqvp::cosim
