#include "cosim/transactors/wishbone.h"

#include <utility>

namespace pqvp::cosim {
namespace {

struct WishbonePins {
    explicit WishbonePins(const BusPort& port)
        : cyc{port.signal("cyc")},
          stb{port.signal("stb")},
          ack{port.signal("ack")},
          we{port.signal("we")},
          dat_w{port.signal("dat_w")},
          dat_r{port.signal("dat_r")},
          sel{port.signal("sel", 0xff)},
          err{port.signal("err")},
          rty{port.signal("rty")},
          stall{port.signal("stall")},
          adr{port.address("adr")},
          is_pipelined{stall.exists() || port.options.is_pipelined} {}

    Signal cyc, stb, ack, we, dat_w, dat_r, sel, err, rty, stall;
    AddressSignal adr;
    bool is_pipelined;
};

/// It rests for a cycle after each transfer, in which a registered ACK may still be high.
class WishboneDriver final : public BusDriver, WishbonePins {
public:
    explicit WishboneDriver(const BusPort& port) : BusDriver{port}, WishbonePins{port} {}

    void drive() override {
        cyc.set(phase_ != Phase::idle && !rests_);
        stb.set(phase_ == Phase::request && !rests_);
    }

private:
    enum class Phase { idle, request, response };

    void start() override {
        adr.set(aligned_address());
        we.set(access().is_write);
        dat_w.set(write_data());
        sel.set(lanes());
        phase_ = Phase::request;
    }

    Reply follow() override {
        const std::uint64_t endings = ack.get() + err.get() + rty.get();
        const bool ended_before = std::exchange(ends_, endings != 0);
        if (std::exchange(rests_, false) || phase_ == Phase::idle) {
            // Permission 3.35 lets a subordinate hold ACK high for good.
            forbid(ends_ && !ended_before, "ACK, ERR or RTY rises with no request");
            return std::nullopt;
        }
        if (phase_ == Phase::request && is_pipelined) {
            forbid(stall.high() && ends_, "ACK, ERR or RTY is high for a request that is stalled");
            phase_ = stall.high() ? Phase::request : Phase::response;
        }
        if (!ends_) {
            return std::nullopt;
        }
        forbid(endings > 1, "more than one of ACK, ERR and RTY is high");
        rests_ = true;
        phase_ = rty.high() ? Phase::request : Phase::idle;
        return rty.high() ? Reply{} : reply_of(ack.high(), dat_r.get());
    }

    [[nodiscard]] std::string_view awaited() const override {
        return phase_ == Phase::request && stall.high() ? "STALL" : "ACK";
    }

    Phase phase_ = Phase::idle;
    bool rests_ = false;
    bool ends_ = true;  ///< ACK, ERR or RTY, in the last cycle.
};

/// It answers a burst with registered feedback as single transfers, as the specification allows.
class WishboneResponder final : public BusResponder, WishbonePins {
public:
    WishboneResponder(const BusPort& port, BusTarget& target)
        : BusResponder{port, target, port.has("err")}, WishbonePins{port} {}

    void sample() override {
        forbid(stb.high() && !cyc.high(), "STB is high while CYC is low");
        if (!cyc.high()) {
            held_.reset();
            is_abandoned_ = taken_.has_value();
        } else if (held_) {
            forbid(!stb.high(), is_pipelined ? "STB falls during STALL" : "STB falls before ACK");
            forbid(shown() != *held_, is_pipelined ? "the request changes during STALL"
                                                   : "the request changes before ACK");
        }
        const bool has_answered = std::exchange(response_, std::nullopt).has_value();
        if (cyc.high() && stb.high()) {
            follow_request(has_answered);
        }
        if (taken_ && (response_ = serve(*taken_))) {
            taken_.reset();
            if (std::exchange(is_abandoned_, false)) {
                response_.reset();
            }
        }
    }

    void drive() override {
        ack.set(response_ && response_->ok);
        err.set(response_ && !response_->ok);
        stall.set(taken_.has_value());
        if (response_) {
            dat_r.set(response_->data);
        }
    }

    [[nodiscard]] bool busy() const override { return held_ || taken_ || response_; }

private:
    /// Some managers select no lane in a read, and mean all.
    [[nodiscard]] BusRequest shown() const {
        return we.high() ? write_of(adr.get(), sel.get(), dat_w.get())
                         : read_of(adr.get(), sel.high() ? sel.get() : all_lanes());
    }

    void follow_request(bool has_answered) {
        if (is_pipelined && taken_ && !stall.exists()) {
            report("has no STALL, and " + taken_->to_string() + " needs a wait state");
        }
        const bool is_over = is_pipelined ? !taken_ : has_answered;
        held_ = is_over ? std::nullopt : std::optional{shown()};
        if (!taken_ && (is_pipelined || !has_answered)) {
            taken_ = shown();
        }
    }

    std::optional<BusRequest> held_;  ///< What the manager must go on showing.
    std::optional<BusRequest> taken_;
    std::optional<BusResponse> response_;
    bool is_abandoned_ = false;  ///< CYC has fallen, so `taken_` gets no answer.
};

}  // namespace

std::unique_ptr<BusDriver> make_wishbone_driver(const BusPort& port) {
    return std::make_unique<WishboneDriver>(port);
}

std::unique_ptr<BusResponder> make_wishbone_responder(const BusPort& port, BusTarget& target) {
    return std::make_unique<WishboneResponder>(port, target);
}

}  // namespace pqvp::cosim
