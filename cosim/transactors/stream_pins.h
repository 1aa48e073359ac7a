#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cosim/rtl/plugin/plugin.h"
#include "models/accelerator/stream.h"
#include "models/dma/transfer.h"

namespace pqvp::cosim {

/// The links of the slots, by number. An empty slot has none.
using SlotLinks = std::array<models::StreamLink*, models::DmaSlots::count>;

/// Joins the blocks' links to the stream pins of the DMA engine, in its own plug-in or the SoC's.
class StreamPins {
public:
    static constexpr std::string_view malformed =
        "port m_axis breaks the protocol: TKEEP is 0, or has a gap";

    explicit StreamPins(const Plugin& plugin);

    /// The RTL's slots are fixed. Throws InputError for a window that is none of them.
    static unsigned slot_of(models::AddressRange window);

    void attach(unsigned slot, models::StreamLink& link);
    [[nodiscard]] const SlotLinks& links() const { return links_; }

    /// Before the design settles: completes the handshakes of the beats that the blocks moved.
    void drive() {
        if ((shown_ | out_ready_ | in_valid_) != 0) {
            drive_links();
        }
    }

    /// After the edge: shows the engine's side to the blocks. False if a TKEEP is malformed.
    [[nodiscard]] bool show(Cycle from) {
        return (shown_ | out_valid_ | in_ready_) == 0 || show_links(from);
    }

private:
    void drive_links();
    bool show_links(Cycle from);

    SlotLinks links_{};
    std::uint16_t shown_ = 0;  ///< The slots that see TVALID or TREADY.
    std::uint16_t &present_, &out_valid_, &out_ready_, &out_last_, &in_valid_, &in_ready_;
    std::span<std::uint32_t> out_data_, out_keep_, in_data_, in_keep_;
};

}  // namespace pqvp::cosim
