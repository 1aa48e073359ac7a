// Generated from rtl/dma/dma.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/layout.h"

namespace pqvp::regs::dma {

enum class Error : std::uint32_t {
    none = 0,
    bad_source = 1,
    bad_destination = 2,
    bad_descriptor = 3,
    stream_owned = 4,
    channel_busy = 5,
    bad_join = 6,
};

namespace offset {
    inline constexpr std::uint32_t params = 0x00;
    inline constexpr std::uint32_t status = 0x04;
    inline constexpr std::uint32_t cancel = 0x08;
    inline constexpr std::uint32_t pending = 0x0c;
    inline constexpr std::uint32_t acknowledge = 0x10;
    inline constexpr std::uint32_t channel_source = 0x100;
    inline constexpr std::uint32_t channel_destination = 0x104;
    inline constexpr std::uint32_t channel_length = 0x108;
    inline constexpr std::uint32_t channel_chain = 0x10c;
    inline constexpr std::uint32_t channel_error = 0x110;
    inline constexpr std::uint32_t channel_remaining = 0x114;
}

namespace field {
    inline constexpr Field params_channels{0, 8};
    inline constexpr Field params_fifo_depth{8, 8};
    inline constexpr Field status_busy{0, 8};
    inline constexpr Field status_failed{8, 8};
    inline constexpr Field cancel_channels{0, 8};
    inline constexpr Field pending_channels{0, 8};
    inline constexpr Field acknowledge_channels{0, 8};
    inline constexpr Field channel_length_bytes{0, 24};
    inline constexpr Field channel_length_join{24, 1};
    inline constexpr Field channel_length_interrupt{25, 1};
    inline constexpr Field channel_error_code{0, 3};
    inline constexpr Field channel_remaining_bytes{0, 24};
}

inline constexpr std::uint32_t channel_count = 8;
inline constexpr std::uint32_t channel_stride = 0x20;

namespace table {
    inline constexpr auto error_names = std::to_array<Enumerator>({{"none", 0}, {"bad_source", 1}, {"bad_destination", 2}, {"bad_descriptor", 3}, {"stream_owned", 4}, {"channel_busy", 5}, {"bad_join", 6}});
    inline constexpr auto params_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}, "The number of channels."}, {"fifo_depth", {8, 8}, {}, "The 64-bit words in each channel's FIFO."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 8}, {}, "A transfer or a chain is under way."}, {"failed", {8, 8}, {}, "The channel's error register is not 0."}});
    inline constexpr auto cancel_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}, "One bit for each channel."}});
    inline constexpr auto pending_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}, "The channel has failed, or ended a transfer that has the interrupt flag."}});
    inline constexpr auto acknowledge_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}, "One bit for each channel."}});
    inline constexpr auto channel_length_fields = std::to_array<NamedField>({{"bytes", {0, 24}, {}, "The number of bytes."}, {"join", {24, 1}, {}, "The next transfer to the block follows with no gap."}, {"interrupt", {25, 1}, {}, "Sets the channel's pending bit at the end."}});
    inline constexpr auto channel_error_fields = std::to_array<NamedField>({{"code", {0, 3}, error_names, ""}});
    inline constexpr auto channel_remaining_fields = std::to_array<NamedField>({{"bytes", {0, 24}, {}, "Bytes still to be taken from the source."}});
    inline constexpr auto registers = std::to_array<Register>({
        {"params", 0x00, Access::read, params_fields, 1, 4, 0x0, "The board's parameters."},
        {"status", 0x04, Access::read, status_fields, 1, 4, 0x0, "One bit for each channel."},
        {"cancel", 0x08, Access::write, cancel_fields, 1, 4, 0x0, "Stops channels at once, and clears their FIFOs, errors and interrupts."},
        {"pending", 0x0c, Access::read, pending_fields, 1, 4, 0x0, "The interrupt line is high while a bit is set."},
        {"acknowledge", 0x10, Access::write, acknowledge_fields, 1, 4, 0x0, "Clears pending bits."},
        {"channel[].source", 0x100, Access::read_write, {}, 8, 0x20, 0x0, "A byte of memory, or any address in a block's slot for its output stream."},
        {"channel[].destination", 0x104, Access::read_write, {}, 8, 0x20, 0x0, "A byte of memory, or any address in a block's slot for its input stream."},
        {"channel[].length", 0x108, Access::read_write, channel_length_fields, 8, 0x20, 0x0, "A write starts one transfer."},
        {"channel[].chain", 0x10c, Access::read_write, {}, 8, 0x20, 0x0, "A write starts a chain of descriptors."},
        {"channel[].error", 0x110, Access::read, channel_error_fields, 8, 0x20, 0x0, "The first error since the channel was last cancelled."},
        {"channel[].remaining", 0x114, Access::read, channel_remaining_fields, 8, 0x20, 0x0, "Progress of the transfer."},
    });
}

inline constexpr Layout layout {
    .name = "dma",
    .base_address = 0x05000000,
    .interrupt_source = 80,
    .registers = table::registers,
    .description = "Moves bytes between memory and the streams of the accelerators.",
};

}  // namespace pqvp::regs::dma
