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
    inline constexpr auto params_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}}, {"fifo_depth", {8, 8}, {}}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"busy", {0, 8}, {}}, {"failed", {8, 8}, {}}});
    inline constexpr auto cancel_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}}});
    inline constexpr auto pending_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}}});
    inline constexpr auto acknowledge_fields = std::to_array<NamedField>({{"channels", {0, 8}, {}}});
    inline constexpr auto channel_length_fields = std::to_array<NamedField>({{"bytes", {0, 24}, {}}, {"join", {24, 1}, {}}, {"interrupt", {25, 1}, {}}});
    inline constexpr auto channel_error_fields = std::to_array<NamedField>({{"code", {0, 3}, error_names}});
    inline constexpr auto channel_remaining_fields = std::to_array<NamedField>({{"bytes", {0, 24}, {}}});
    inline constexpr auto registers = std::to_array<Register>({
        {"params", 0x00, Access::read, params_fields},
        {"status", 0x04, Access::read, status_fields},
        {"cancel", 0x08, Access::write, cancel_fields},
        {"pending", 0x0c, Access::read, pending_fields},
        {"acknowledge", 0x10, Access::write, acknowledge_fields},
        {"channel[].source", 0x100, Access::read_write, {}, 8, 0x20},
        {"channel[].destination", 0x104, Access::read_write, {}, 8, 0x20},
        {"channel[].length", 0x108, Access::read_write, channel_length_fields, 8, 0x20},
        {"channel[].chain", 0x10c, Access::read_write, {}, 8, 0x20},
        {"channel[].error", 0x110, Access::read, channel_error_fields, 8, 0x20},
        {"channel[].remaining", 0x114, Access::read, channel_remaining_fields, 8, 0x20},
    });
}

inline constexpr Layout layout {
    .name = "dma",
    .base_address = 0x05000000,
    .interrupt_source = 80,
    .registers = table::registers,
};

}  // namespace pqvp::regs::dma
