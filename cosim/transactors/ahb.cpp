#include "cosim/transactors/ahb.h"

#include <bit>
#include <utility>

namespace pqvp::cosim {
namespace {

struct AhbPins {
    enum Transfer : unsigned { idle, pause, nonsequential, sequential };  // `pause` is BUSY.

    explicit AhbPins(const BusPort& port)
        : htrans{port.signal("htrans")},
          hwrite{port.signal("hwrite")},
          hwdata{port.signal("hwdata")},
          hrdata{port.signal("hrdata")},
          hsize{port.signal("hsize", std::countr_zero(port.bytes()))},
          hsel{port.signal("hsel", 1)},
          hready{port.signal("hready")},
          hreadyout{port.signal("hreadyout", 1)},
          hresp{port.signal("hresp")},
          hburst{port.signal("hburst", 1)},
          hwstrb{port.signal("hwstrb", 0xff)},
          haddr{port.address("haddr")} {}

    Signal htrans, hwrite, hwdata, hrdata, hsize, hsel, hready, hreadyout, hresp, hburst, hwstrb;
    AddressSignal haddr;
};

/// AHB has sizes and no strobes, so an access with odd lanes takes several transfers.
class AhbDriver final : public BusDriver, AhbPins {
public:
    explicit AhbDriver(const BusPort& port) : BusDriver{port}, AhbPins{port}, settle_{port.settle} {
        constexpr unsigned privileged_data = 0b0011;
        port.signal("hprot").set(privileged_data);
    }

    void drive() override {
        hsel.set(phase_ != Phase::none);
        htrans.set(phase_ == Phase::address ? nonsequential : idle);
        hready.set(phase_ != Phase::data || hreadyout.high());
        if (phase_ == Phase::address) {
            haddr.set(piece_.address);
            hsize.set(piece_.size_log2);
            hwrite.set(access().is_write);
        } else if (phase_ == Phase::data) {
            hwdata.set(write_data());
            hwstrb.set(piece_.strobe << first_lane());
        }
    }

private:
    enum class Phase { none, address, data };

    void start() override {
        strobe_left_ = access().strobe;
        data_ = 0;
        piece_ = first_piece(strobe_left_);
        phase_ = strobe_left_ != 0 ? Phase::address : Phase::none;
    }

    Reply follow() override {
        if (std::exchange(answers_idle_, false)) {
            forbid(!hreadyout.high() || hresp.high(), "an IDLE transfer gets no OKAY at once");
        }
        if (phase_ == Phase::data) {
            return follow_data_phase();
        }
        if (phase_ == Phase::address) {
            phase_ = Phase::data;
        } else if (busy()) {
            return reply_of(true, 0);  // It has no lanes.
        }
        return std::nullopt;
    }

    Reply follow_data_phase() {
        const bool is_ready = hreadyout.high();
        if (hready.exists() && hready.high() != is_ready) {
            hready.set(is_ready);
            settle_();
        }
        const bool fails = hresp.high();
        const bool has_warned = std::exchange(warns_, fails && !is_ready);
        forbid(hresp.get() > 1, "HRESP is RETRY or SPLIT, which AHB-Lite does not have");
        forbid(has_warned != (fails && is_ready),
               "an ERROR must take two cycles, with HREADYOUT low and then high");
        if (!is_ready) {
            return std::nullopt;
        }
        answers_idle_ = true;
        data_ |= hrdata.get() & bits_of_lanes(piece_.strobe << first_lane());
        strobe_left_ &= ~piece_.strobe;
        if (strobe_left_ == 0 || fails) {
            phase_ = Phase::none;
            return reply_of(!fails, data_);
        }
        piece_ = first_piece(strobe_left_);
        phase_ = Phase::address;
        return std::nullopt;
    }

    [[nodiscard]] std::string_view awaited() const override { return "HREADYOUT"; }

    std::function<void()> settle_;
    Phase phase_ = Phase::none;
    Piece piece_{};
    unsigned strobe_left_ = 0;
    std::uint64_t data_ = 0;
    bool warns_ = false;         ///< The last cycle was the first of an ERROR.
    bool answers_idle_ = false;  ///< The last address phase showed it an IDLE transfer.
};

/// A write has one wait state, since its outcome must be known before HREADY is shown.
class AhbResponder final : public BusResponder, AhbPins {
public:
    AhbResponder(const BusPort& port, BusTarget& target)
        : BusResponder{port, target, port.has("hresp")}, AhbPins{port} {}

    void sample() override {
        const Control control{haddr.get(), hsel.high() ? static_cast<unsigned>(htrans.get()) : idle,
                              static_cast<unsigned>(hsize.get()), hwrite.high()};
        forbid(waiting_ && control != *waiting_, "the address phase changes while HREADY is low");
        forbid(written_ && shown_write() != *written_, "HWDATA changes while HREADY is low");
        const bool is_ready = shows_ready();
        // A manager may take back its next transfer when it sees an ERROR.
        const bool must_stay = !is_ready && control.transfer >= nonsequential && !warns_;
        waiting_ = must_stay ? std::optional{control} : std::nullopt;

        if (is_ready) {
            response_.reset();
            written_.reset();
            accept(control);
        } else if (current_->is_write) {
            written_ = shown_write();
        }
        const bool can_serve = current_ && !response_ && (written_ || !current_->is_write);
        warns_ = false;
        if (can_serve) {
            response_ = serve(written_.value_or(read_of(current_->address, lanes_of(*current_))));
            warns_ = response_ && !response_->ok;
        }
    }

    void drive() override {
        hreadyout.set(shows_ready());
        hresp.set(response_ && !response_->ok);
        hrdata.set(response_ ? response_->data : 0);
    }

    [[nodiscard]] bool busy() const override { return current_.has_value(); }

private:
    struct Control {
        std::uint64_t address;
        unsigned transfer;
        unsigned size_log2;
        bool is_write;

        bool operator==(const Control&) const = default;
    };

    [[nodiscard]] bool shows_ready() const { return !current_ || (response_ && !warns_); }

    [[nodiscard]] unsigned lanes_of(const Control& control) const {
        return lanes_at(control.address, control.size_log2);
    }

    [[nodiscard]] BusRequest shown_write() const {
        return write_of(current_->address, lanes_of(*current_) & hwstrb.get(), hwdata.get());
    }

    void accept(const Control& control) {
        current_.reset();
        if (control.transfer == idle) {
            next_in_burst_.reset();
            return;
        }
        if (control.transfer != nonsequential) {
            forbid(!next_in_burst_, "HTRANS is SEQ or BUSY outside a burst");
            if (control.transfer == pause) {
                return;
            }
            forbid(control != next_in_burst_, "a SEQ transfer does not follow from the one before");
        }
        const std::uint64_t size = 1U << control.size_log2;
        forbid(size > bytes(), "HSIZE is wider than the bus");
        forbid(hsize.exists() && control.address % size != 0, "HADDR is not aligned to HSIZE");

        const std::uint64_t burst = hburst.get();  // SINGLE, INCR, WRAP4, INCR4, WRAP8...
        const bool wraps = burst % 2 == 0;
        forbid(control.transfer == sequential && !wraps && control.address % 1024 == 0,
               "a burst crosses a 1 KB boundary");
        const std::uint64_t moving = wraps ? (size << (burst / 2 + 1)) - 1 : ~std::uint64_t{0};
        const Control next{(control.address & ~moving) | ((control.address + size) & moving),
                           sequential, control.size_log2, control.is_write};
        next_in_burst_ = burst != 0 ? std::optional{next} : std::nullopt;
        current_ = control;
    }

    std::optional<Control> current_;  ///< In its data phase.
    std::optional<Control> waiting_;  ///< In an address phase that has not ended.
    std::optional<Control> next_in_burst_;
    std::optional<BusRequest> written_;
    std::optional<BusResponse> response_;
    bool warns_ = false;  ///< The first cycle of an ERROR.
};

}  // namespace

std::unique_ptr<BusDriver> make_ahb_driver(const BusPort& port) {
    return std::make_unique<AhbDriver>(port);
}

std::unique_ptr<BusResponder> make_ahb_responder(const BusPort& port, BusTarget& target) {
    return std::make_unique<AhbResponder>(port, target);
}

}  // namespace pqvp::cosim
