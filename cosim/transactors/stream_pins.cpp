#include "cosim/transactors/stream_pins.h"

#include <bit>
#include <cstring>
#include <utility>

#include "base/error.h"

namespace pqvp::cosim {
namespace {

constexpr unsigned slots = models::DmaSlots::count;

template <typename T>
T get_element(std::span<const std::uint32_t> pin, unsigned index) {
    T element{};
    std::memcpy(&element, std::as_bytes(pin).data() + index * sizeof element, sizeof element);
    return element;
}

template <typename T>
void set_element(std::span<std::uint32_t> pin, unsigned index, T element) {
    std::memcpy(std::as_writable_bytes(pin).data() + index * sizeof element, &element,
                sizeof element);
}

std::uint16_t bit(unsigned slot) {
    return static_cast<std::uint16_t>(1U << slot);
}

}  // namespace

StreamPins::StreamPins(const Plugin& plugin)
    : present_{plugin.pin<std::uint16_t>("slots_present_i", slots)},
      out_valid_{plugin.pin<std::uint16_t>("m_axis_tvalid_o", slots)},
      out_ready_{plugin.pin<std::uint16_t>("m_axis_tready_i", slots)},
      out_last_{plugin.pin<std::uint16_t>("m_axis_tlast_o", slots)},
      in_valid_{plugin.pin<std::uint16_t>("s_axis_tvalid_i", slots)},
      in_ready_{plugin.pin<std::uint16_t>("s_axis_tready_o", slots)},
      out_data_{plugin.wide_pin("m_axis_tdata_o", 64 * slots)},
      out_keep_{plugin.wide_pin("m_axis_tkeep_o", 8 * slots)},
      in_data_{plugin.wide_pin("s_axis_tdata_i", 64 * slots)},
      in_keep_{plugin.wide_pin("s_axis_tkeep_i", 8 * slots)} {}

unsigned StreamPins::slot_of(models::AddressRange window) {
    using models::DmaSlots;
    const unsigned slot = DmaSlots::at(window.base);
    if (slot >= slots || window.base != DmaSlots::window(slot).base ||
        window.size != DmaSlots::size) {
        throw InputError{
            "the RTL of dma has streams only for the {} windows of {:#x} bytes from {:#010x} on, "
            "and not for the accelerator at {:#010x}",
            slots, DmaSlots::size, DmaSlots::all.base, window.base};
    }
    return slot;
}

void StreamPins::attach(unsigned slot, models::StreamLink& link) {
    links_.at(slot) = &link;
    present_ |= bit(slot);
}

void StreamPins::drive_links() {
    out_ready_ = in_valid_ = 0;
    for (unsigned rest = shown_; rest != 0; rest &= rest - 1) {
        const unsigned slot = std::countr_zero(rest);
        const models::StreamLink& link = *links_[slot];
        if (link.taken) {
            out_ready_ |= bit(slot);
        }
        if (link.given) {
            in_valid_ |= bit(slot);
            set_element(in_data_, slot, link.given->data);
            set_element(in_keep_, slot, link.given->keep);
        }
    }
}

bool StreamPins::show_links(Cycle from) {
    const auto active = static_cast<std::uint16_t>((out_valid_ | in_ready_) & present_);
    bool well_formed = true;
    for (unsigned rest = std::exchange(shown_, active) | active; rest != 0; rest &= rest - 1) {
        const unsigned slot = std::countr_zero(rest);
        models::StreamLink& link = *links_[slot];
        link.taken = false;
        link.given.reset();
        link.offered.reset();
        const bool was_accepting = std::exchange(link.accepting, (in_ready_ & bit(slot)) != 0);
        if ((out_valid_ & bit(slot)) != 0) {
            const auto keep = get_element<std::uint8_t>(out_keep_, slot);
            link.offered = models::Beat::of(get_element<std::uint64_t>(out_data_, slot),
                                            std::bit_width(keep), (out_last_ & bit(slot)) != 0);
            well_formed = well_formed && keep != 0 && keep == link.offered->keep;
        }
        if (link.offered || (link.accepting && !was_accepting)) {
            link.wake_block(from);
        }
    }
    return well_formed;
}

}  // namespace pqvp::cosim
