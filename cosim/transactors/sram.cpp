#include "cosim/transactors/sram.h"

namespace pqvp::cosim {
namespace {

struct SramPortPins {
    explicit SramPortPins(const BusPort& port)
        : cs{port.signal("cs")},
          we{port.signal("we")},
          wdata{port.signal("wdata")},
          rdata{port.signal("rdata")},
          be{port.signal("be", 0xff)},
          ready{port.signal("ready")},
          error{port.signal("error")},
          addr{port.address("addr")},
          masks_bits{be.width() > 8} {}

    Signal cs, we, wdata, rdata, be, ready, error;
    AddressSignal addr;
    bool masks_bits;  ///< `be` has a bit for each bit of the data.
};

class SramDriver final : public BusDriver, SramPortPins {
public:
    explicit SramDriver(const BusPort& port)
        : BusDriver{port}, SramPortPins{port}, latency_{port.options.read_latency} {}

    void drive() override {
        const bool selects = age_ && (*age_ == 0 || ready.exists());
        const bool writes = selects && access().is_write;
        const unsigned enabled = writes || (selects && we.exists()) ? lanes() : 0;
        cs.set(selects);
        we.set(writes);
        be.set(masks_bits ? bits_of_lanes(enabled) : enabled);
    }

private:
    /// With no latency given, an output is read in the cycle after the select. One that has ever
    /// changed with no clock edge is combinational, and is read during the select.
    struct Output {
        Signal signal;
        std::uint64_t value = 0;
        bool is_combinational = false;

        void before_select() { value = signal.get(); }
        void during_select() {
            is_combinational = is_combinational || signal.get() != value;
            value = signal.get();
        }
        [[nodiscard]] std::uint64_t after_select() const {
            return is_combinational ? value : signal.get();
        }
    };

    void start() override {
        data_.before_select();
        error_.before_select();
        addr.set(aligned_address());
        wdata.set(write_data());
        age_ = 0;
    }

    Reply follow() override {
        if (!age_) {
            return std::nullopt;
        }
        if (*age_ == 0 && !latency_ && !ready.exists()) {
            data_.during_select();
            error_.during_select();
        }
        if (ready.exists() ? !ready.high() : *age_ < latency_.value_or(1)) {
            ++*age_;
            return std::nullopt;
        }
        age_.reset();
        return reply_of(error_.after_select() == 0, data_.after_select());
    }

    [[nodiscard]] std::string_view awaited() const override { return "ready"; }

    std::optional<Cycles> latency_;
    std::optional<Cycles> age_;  ///< Of the transfer.
    Output data_{rdata};
    Output error_{error};
};

/// Without `ready`, data comes in the cycle after the select, and stays until the next read.
class SramResponder final : public BusResponder, SramPortPins {
public:
    SramResponder(const BusPort& port, BusTarget& target)
        : BusResponder{port, target, port.has("error")}, SramPortPins{port} {}

    void sample() override {
        const bool is_held = request_ && ready.exists();
        forbid(is_held && !cs.high(), "the select falls before ready");
        forbid(is_held && shown() != *request_, "the request changes before ready");
        if (response_) {
            request_.reset();
            response_.reset();
        }
        if (!is_held && cs.high()) {
            request_ = shown();
        }
        if (request_) {
            response_ = serve(*request_);
            if (!response_ && !ready.exists()) {
                report("has no ready signal, and " + request_->to_string() + " needs a wait state");
            }
        }
    }

    void drive() override {
        ready.set(response_.has_value());
        error.set(response_ && !response_->ok);
        if (response_ && !request_->is_write) {
            rdata.set(response_->data);
        }
    }

    [[nodiscard]] bool busy() const override { return request_.has_value(); }

private:
    [[nodiscard]] BusRequest shown() {
        std::uint64_t lanes = be.get();
        if (masks_bits) {
            lanes = 0;
            for (unsigned lane = 0; lane < bytes(); ++lane) {
                lanes |= (be.get() >> (8 * lane) & 1) << lane;
            }
        }
        if (!wdata.exists() || !(we.exists() ? we.high() : be.high())) {
            return read_of(addr.get(), all_lanes());
        }
        if (masks_bits && be.get() != bits_of_lanes(static_cast<unsigned>(lanes))) {
            report("writes a part of a byte, which memory cannot do");
        }
        return write_of(addr.get(), lanes, wdata.get());
    }

    std::optional<BusRequest> request_;
    std::optional<BusResponse> response_;
};

}  // namespace

std::unique_ptr<BusDriver> make_sram_driver(const BusPort& port) {
    return std::make_unique<SramDriver>(port);
}

std::unique_ptr<BusResponder> make_sram_responder(const BusPort& port, BusTarget& target) {
    return std::make_unique<SramResponder>(port, target);
}

}  // namespace pqvp::cosim
