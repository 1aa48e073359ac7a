#include "cosim/transactors/axi.h"

#include <fmt/core.h>

#include <bit>

namespace pqvp::cosim {

AxiPins::AddressChannel::AddressChannel(const BusPort& port, const std::string& channel)
    : valid{port.signal(channel + "valid")},
      ready{port.signal(channel + "ready")},
      len{port.signal(channel + "len")},
      size{port.signal(channel + "size", std::countr_zero(port.bytes()))},
      burst{port.signal(channel + "burst", incrementing)},
      id{port.signal(channel + "id")},
      addr{port.address(channel + "addr")} {}

AxiPins::AxiPins(const BusPort& port)
    : aw{port, "aw"},
      ar{port, "ar"},
      wvalid{port.signal("wvalid")},
      wready{port.signal("wready")},
      wdata{port.signal("wdata")},
      wstrb{port.signal("wstrb", 0xff)},
      wlast{port.signal("wlast")},
      bvalid{port.signal("bvalid")},
      bready{port.signal("bready")},
      bresp{port.signal("bresp")},
      bid{port.signal("bid")},
      rvalid{port.signal("rvalid")},
      rready{port.signal("rready")},
      rdata{port.signal("rdata")},
      rresp{port.signal("rresp")},
      rlast{port.signal("rlast", 1)},
      rid{port.signal("rid")} {}

AxiDriver::AxiDriver(const BusPort& port)
    : BusDriver{port}, AxiPins{port}, is_lite_{!aw.len.exists() && !ar.len.exists()} {
    for (const Signal& always_high : {bready, rready, wlast}) {
        always_high.set(1);
    }
    aw.burst.set(incrementing);
    ar.burst.set(incrementing);
    port.signal("awprot").set(privileged_access);
    port.signal("arprot").set(privileged_access);
}

void AxiDriver::clear() {
    forget_transfer();
    address_left_ = data_left_ = read_left_ = awaits_response_ = false;
    drive();
}

void AxiDriver::start() {
    const AddressChannel& channel = access().is_write ? aw : ar;
    channel.addr.set(access().offset);
    if (!is_lite_) {
        const Piece piece = first_piece(access().strobe);
        const bool is_natural = piece.strobe == access().strobe && piece.address == access().offset;
        channel.size.set(is_natural ? piece.size_log2 : 2);
        channel.id.set(channel.id.get() + 1);
    }
    if (access().is_write) {
        wdata.set(write_data());
        wstrb.set(lanes());
    }
    address_left_ = data_left_ = access().is_write;
    read_left_ = !access().is_write;
}

BusDriver::Reply AxiDriver::follow() {
    taken_ = false;
    if (shows_response()) {
        forbid(bvalid.high() && !(awaits_response_ && access().is_write),
               "BVALID is high with no request taken");
        forbid(rvalid.high() && !(awaits_response_ && !access().is_write),
               "RVALID is high with no request taken");
        return fault().empty() ? Reply{take_response()} : std::nullopt;
    }
    if (address_left_ || data_left_ || read_left_) {
        address_left_ = address_left_ && !aw.ready.high();
        data_left_ = data_left_ && !wready.high();
        read_left_ = read_left_ && !ar.ready.high();
        taken_ = awaits_response_ = !address_left_ && !data_left_ && !read_left_;
    }
    return std::nullopt;
}

models::RegisterReply AxiDriver::take_response() {
    awaits_response_ = false;
    const bool is_write = access().is_write;
    const std::uint64_t response = (is_write ? bresp : rresp).get();
    forbid(response == exclusive_okay, "the response is EXOKAY, and the access was not exclusive");
    if (!is_lite_) {
        const Signal& asked = (is_write ? aw : ar).id;
        const Signal& answered = is_write ? bid : rid;
        forbid(
            asked.exists() && answered.exists() && asked.get() != answered.get(),
            is_write ? "BID is not the AWID of the request" : "RID is not the ARID of the request");
        forbid(!is_write && !rlast.high(), "RLAST is low on the last beat");
    }
    return reply_of(response == okay, rdata.get());
}

std::string_view AxiDriver::awaited() const {
    return address_left_       ? "AWREADY"
           : data_left_        ? "WREADY"
           : read_left_        ? "ARREADY"
           : access().is_write ? "BVALID"
                               : "RVALID";
}

namespace {

/// It holds one burst of each direction, and moves a beat of each in a cycle.
class AxiResponder final : public BusResponder, AxiPins {
public:
    AxiResponder(const BusPort& port, BusTarget& target)
        : BusResponder{port, target,
                       port.has("rresp") == port.has("rvalid") &&
                           port.has("bresp") == port.has("bvalid")},
          AxiPins{port} {}

    void sample() override {
        if (bready.high()) {
            write_answer_.reset();
        }
        if (rready.high()) {
            read_answer_.reset();
        }
        follow_address(aw, "AW", writes_);
        follow_address(ar, "AR", reads_);
        follow_channel(wvalid, "W", write_beats_, [&] {
            return WriteBeat{write_of(0, wstrb.get(), wdata.get()), wlast.high()};
        });

        if (writes_.taken && write_beats_.taken && !write_answer_ && !read_waits_) {
            write_beat(*writes_.taken);
        }
        if (reads_.taken && !read_answer_ && !write_waits_) {
            read_beat(*reads_.taken);
        }
    }

    void drive() override {
        aw.ready.set(!writes_.taken);
        ar.ready.set(!reads_.taken);
        wready.set(!write_beats_.taken);
        bvalid.set(write_answer_.has_value());
        rvalid.set(read_answer_.has_value());
        if (write_answer_) {
            bresp.set(write_answer_->response.ok ? okay : subordinate_error);
            bid.set(write_answer_->id);
        }
        if (read_answer_) {
            rresp.set(read_answer_->response.ok ? okay : subordinate_error);
            rdata.set(read_answer_->response.data);
            rlast.set(read_answer_->is_last);
            rid.set(read_answer_->id);
        }
    }

    [[nodiscard]] bool busy() const override {
        return writes_.taken || reads_.taken || write_beats_.taken || write_answer_ || read_answer_;
    }

private:
    struct Transaction {
        std::uint64_t address;
        std::uint64_t id;
        unsigned beats;
        unsigned size_log2;
        unsigned kind;
        unsigned beats_done = 0;
        bool ok = true;

        bool operator==(const Transaction&) const = default;

        /// Moves on to the next beat. False if there is none.
        bool advance() {
            const std::uint64_t size = 1U << size_log2;
            const std::uint64_t moving = kind == fixed      ? 0
                                         : kind == wrapping ? size * beats - 1
                                                            : ~std::uint64_t{0};
            address = (address & ~moving) | (((address & ~(size - 1)) + size) & moving);
            return ++beats_done < beats;
        }
    };

    struct WriteBeat {
        BusRequest request;  ///< With no address yet.
        bool is_last;

        bool operator==(const WriteBeat&) const = default;
    };

    struct Answer {
        BusResponse response;
        std::uint64_t id;
        bool is_last = true;
    };

    /// READY is high while nothing is taken.
    template <typename Payload>
    struct Inbox {
        std::optional<Payload> taken;
        std::optional<Payload> waiting;
    };

    /// Returns whether a payload has been taken in this cycle.
    template <typename Payload>
    bool follow_channel(const Signal& valid, std::string_view channel, Inbox<Payload>& inbox,
                        const auto& read_payload) {
        if (!valid.high()) {
            if (inbox.waiting) {
                forbid(true, fmt::format("{0}VALID falls before {0}READY", channel));
            }
            return false;
        }
        const Payload shown = read_payload();
        if (inbox.waiting && shown != *inbox.waiting) {
            forbid(true, fmt::format("the payload of {0} changes before {0}READY", channel));
        }
        inbox.waiting.reset();
        (inbox.taken ? inbox.waiting : inbox.taken) = shown;
        return !inbox.waiting;
    }

    void follow_address(const AddressChannel& pins, std::string_view channel,
                        Inbox<Transaction>& inbox) {
        const auto read_payload = [&] {
            return Transaction{
                pins.addr.get(), pins.id.get(), static_cast<unsigned>(pins.len.get()) + 1,
                static_cast<unsigned>(pins.size.get()), static_cast<unsigned>(pins.burst.get())};
        };
        if (follow_channel(pins.valid, channel, inbox, read_payload) && pins.len.exists()) {
            check_burst(*inbox.taken);
        }
    }

    void check_burst(const Transaction& burst) {
        constexpr std::uint64_t page = 4096;
        const std::uint64_t size = 1U << burst.size_log2;
        forbid(size > bytes(), "AxSIZE is wider than the bus");
        forbid(burst.kind > wrapping, "AxBURST has the reserved value");
        forbid(burst.kind == fixed && burst.beats > 16, "a FIXED burst has more than 16 beats");
        forbid(burst.kind == wrapping &&
                   (burst.beats < 2 || burst.beats > 16 || !std::has_single_bit(burst.beats)),
               "a WRAP burst must have 2, 4, 8 or 16 beats");
        forbid(burst.kind == wrapping && burst.address % size != 0, "a WRAP burst is not aligned");
        forbid(burst.kind == incrementing &&
                   (burst.address % page & ~(size - 1)) + size * burst.beats > page,
               "a burst crosses a 4 KB boundary");
    }

    void write_beat(Transaction& burst) {
        const auto [beat, is_last] = *write_beats_.taken;
        const unsigned allowed = lanes_at(burst.address, burst.size_log2);
        forbid(wlast.exists() && is_last != (burst.beats_done + 1 == burst.beats),
               is_last ? "WLAST is high before the last beat" : "WLAST is low on the last beat");
        forbid(wstrb.exists() && (beat.lanes & ~allowed) != 0,
               "WSTRB has a lane that AWADDR and AWSIZE do not cover");
        const auto response = serve(write_of(burst.address, beat.lanes & allowed, beat.data));
        write_waits_ = !response;
        if (write_waits_) {
            return;
        }
        write_beats_.taken.reset();
        burst.ok = burst.ok && response->ok;
        if (!burst.advance()) {
            write_answer_ = {{.ok = burst.ok}, burst.id};
            writes_.taken.reset();
        }
    }

    void read_beat(Transaction& burst) {
        const auto response =
            serve(read_of(burst.address, lanes_at(burst.address, burst.size_log2)));
        read_waits_ = !response;
        if (read_waits_) {
            return;
        }
        read_answer_ = {*response, burst.id, !burst.advance()};
        if (read_answer_->is_last) {
            reads_.taken.reset();
        }
    }

    Inbox<Transaction> writes_;
    Inbox<Transaction> reads_;
    Inbox<WriteBeat> write_beats_;
    std::optional<Answer> write_answer_;
    std::optional<Answer> read_answer_;
    bool write_waits_ = false;  ///< The target is in the middle of its beat.
    bool read_waits_ = false;
};

}  // namespace

std::unique_ptr<BusDriver> make_axi_driver(const BusPort& port) {
    return std::make_unique<AxiDriver>(port);
}

std::unique_ptr<BusResponder> make_axi_responder(const BusPort& port, BusTarget& target) {
    return std::make_unique<AxiResponder>(port, target);
}

}  // namespace pqvp::cosim
