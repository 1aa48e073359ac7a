#pragma once

#include <cstdint>
#include <deque>
#include <map>

#include "models/dma/transfer.h"
#include "platform/analysis/leak/cpu_taint.h"

namespace pqvp::platform {

/// Follows secrets through the channels of the DMA engine, byte by byte.
class DmaTaint final : public models::DmaObserver {
public:
    DmaTaint(const CpuTaint& cpu, ShadowMemory& memory, Findings& findings)
        : cpu_{cpu}, memory_{memory}, findings_{findings} {}

    /// Of the beat that the block at this base is being offered.
    [[nodiscard]] std::uint64_t offered(std::uint32_t block, unsigned size) const;

    void set_output_secret(std::uint32_t block, bool secret) {
        slots_[block].gives_secret = secret;
    }

private:
    using Fifo = std::deque<std::uint8_t>;

    struct Slot {
        const Fifo* feeder = nullptr;
        bool gives_secret = false;
    };

    void on_start(const models::DmaTransfer& transfer, Cycle now) override;
    void on_fetch(std::uint32_t address, unsigned size, Cycle now) override;
    void on_read(const models::DmaTransfer& transfer, models::DmaEndpoint source, unsigned size,
                 Cycle now) override;
    void on_write(const models::DmaTransfer& transfer, models::DmaEndpoint destination,
                  unsigned size, Cycle now) override;
    void on_stop(const models::DmaTransfer& transfer, models::DmaError error, Cycle now) override;

    static std::uint64_t front(const Fifo& fifo, unsigned size);

    const CpuTaint& cpu_;
    ShadowMemory& memory_;
    Findings& findings_;
    std::map<unsigned, Fifo> channels_;
    std::map<std::uint32_t, Slot> slots_;  ///< By base.
};

}  // namespace pqvp::platform
