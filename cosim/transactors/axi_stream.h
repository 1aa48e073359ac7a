#pragma once

#include <optional>

#include "cosim/transactors/transactor.h"
#include "models/accelerator/stream.h"

// AMBA AXI4-Stream (Arm IHI 0051), from 8 to 64 bits wide, towards the DMA engine's 64-bit beats.
namespace pqvp::cosim {

/// Feeds a design's input stream. A beat goes in pieces of the port's width.
class StreamFeeder final : public Transactor {
public:
    explicit StreamFeeder(const BusPort& port);

    /// What is on offer in this cycle. It stays the same until it is taken, or is withdrawn.
    void offer(const std::optional<models::Beat>& beat) { beat_ = beat; }

    void drive() override;

    /// Whether the last piece of the beat moves in this cycle.
    bool sample();

private:
    [[nodiscard]] unsigned piece_size() const { return std::min(bytes(), beat_->size() - sent_); }

    Signal tvalid_, tready_, tdata_, tkeep_, tstrb_, tlast_;
    std::optional<models::Beat> beat_;
    unsigned sent_ = 0;  ///< Bytes of it.
};

/// Drains a design's output stream. Each transfer becomes a beat of the bytes that it keeps.
class StreamDrainer final : public Transactor {
public:
    explicit StreamDrainer(const BusPort& port);

    void accept(bool is_accepting) { is_accepting_ = is_accepting; }

    void drive() override { tready_.set(is_accepting_); }

    /// What the design shows, whether it is accepted or not. Nothing if it keeps no byte.
    std::optional<models::Beat> sample();

    [[nodiscard]] bool shows_data() const { return tvalid_.high(); }

private:
    Signal tvalid_, tready_, tdata_, tkeep_, tlast_;
    bool is_accepting_ = false;
    std::optional<models::Beat> unaccepted_;
};

}  // namespace pqvp::cosim
