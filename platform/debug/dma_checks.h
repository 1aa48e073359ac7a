#pragma once

#include <array>
#include <optional>

#include "models/dma/transfer.h"
#include "platform/debug/warnings.h"

namespace pqvp::platform {

/// Follows the DMA model, and warns of a buffer that is touched in flight, a refused transfer,
/// and a stream whose length is not the command's.
class DmaChecks final : private models::DmaObserver {
public:
    DmaChecks(Soc& soc, Warnings& warnings);

    /// The hart has just written the register at this offset in the DMA engine.
    void on_register_write(std::uint32_t offset);

    /// The firmware will do nothing more for now: it polls, sleeps for good, or has ended.
    void check_stream_lengths();

private:
    struct Channel {
        std::uint32_t started_at = 0;  ///< The instruction's address.
        std::optional<models::DmaTransfer> transfer;
        std::vector<unsigned> watches;
    };

    void on_start(const models::DmaTransfer& transfer, Cycle now) override;
    void on_end(const models::DmaTransfer& transfer, bool complete, Cycle now) override;
    void on_stop(const models::DmaTransfer& transfer, models::DmaError error, Cycle now) override;

    void on_buffer_access(const Channel& channel, std::uint32_t address, bool writes);
    [[nodiscard]] bool is_deadlocked() const;
    [[nodiscard]] const Channel* channel_at(std::uint32_t block,
                                            models::DmaEndpoint models::DmaTransfer::*end) const;
    [[nodiscard]] std::string describe(const models::DmaTransfer& transfer) const;

    Soc& soc_;
    Warnings& warnings_;
    Cycle reported_start_ = never;  ///< A polling loop passes many places, and is one mistake.
    std::array<Channel, regs::dma::channel_count> channels_;
};

}  // namespace pqvp::platform
