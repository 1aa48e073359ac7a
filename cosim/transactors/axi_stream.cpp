#include "cosim/transactors/axi_stream.h"

namespace pqvp::cosim {

StreamFeeder::StreamFeeder(const BusPort& port)
    : Transactor{port},
      tvalid_{port.signal("tvalid")},
      tready_{port.signal("tready", 1)},
      tdata_{port.signal("tdata")},
      tkeep_{port.signal("tkeep")},
      tstrb_{port.signal("tstrb")},
      tlast_{port.signal("tlast")} {}

void StreamFeeder::drive() {
    tvalid_.set(beat_.has_value());
    if (!beat_) {
        sent_ = 0;
        return;
    }
    tdata_.set(beat_->data >> (8 * sent_));
    tkeep_.set(low_bits(piece_size()));
    tstrb_.set(low_bits(piece_size()));
    tlast_.set(beat_->last && sent_ + piece_size() == beat_->size());
}

bool StreamFeeder::sample() {
    if (!beat_ || !tready_.high()) {
        return false;
    }
    sent_ = (sent_ + piece_size()) % beat_->size();
    return sent_ == 0;
}

StreamDrainer::StreamDrainer(const BusPort& port)
    : Transactor{port},
      tvalid_{port.signal("tvalid")},
      tready_{port.signal("tready")},
      tdata_{port.signal("tdata")},
      tkeep_{port.signal("tkeep", low_bits(port.bytes()))},
      tlast_{port.signal("tlast")} {}

std::optional<models::Beat> StreamDrainer::sample() {
    if (!tvalid_.high()) {
        forbid(unaccepted_.has_value(), "TVALID falls before TREADY");
        return std::nullopt;
    }
    std::uint64_t packed = 0;
    unsigned size = 0;
    for (unsigned lane = 0; lane < bytes(); ++lane) {
        if ((tkeep_.get() >> lane & 1) != 0) {
            packed |= (tdata_.get() >> (8 * lane) & 0xff) << (8 * size++);
        }
    }
    const auto beat = models::Beat::of(packed, size, tlast_.high());
    forbid(unaccepted_ && beat != *unaccepted_, "the payload changes before TREADY");
    unaccepted_ = is_accepting_ ? std::nullopt : std::optional{beat};
    return size != 0 ? std::optional{beat} : std::nullopt;
}

}  // namespace pqvp::cosim
