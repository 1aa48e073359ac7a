// Generated from rtl/trng/trng.rdl by tools/regmap. Do not edit.
// clang-format off
#pragma once

#include "models/regs/layout.h"

namespace pqvp::regs::trng {

namespace offset {
    inline constexpr std::uint32_t control = 0x00;
    inline constexpr std::uint32_t status = 0x04;
    inline constexpr std::uint32_t irq_enable = 0x08;
    inline constexpr std::uint32_t data = 0x0c;
    inline constexpr std::uint32_t seed = 0x10;
}

namespace field {
    inline constexpr Field control_enable{0, 1};
    inline constexpr Field status_words{0, 5};
    inline constexpr Field status_repetition_alarm{8, 1};
    inline constexpr Field status_proportion_alarm{9, 1};
    inline constexpr Field irq_enable_full{0, 1};
    inline constexpr Field irq_enable_alarm{1, 1};
    inline constexpr Field seed_entropy{0, 16};
    inline constexpr Field seed_state{30, 2};
}

namespace table {
    inline constexpr auto control_fields = std::to_array<NamedField>({{"enable", {0, 1}, {}}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"words", {0, 5}, {}}, {"repetition_alarm", {8, 1}, {}}, {"proportion_alarm", {9, 1}, {}}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"full", {0, 1}, {}}, {"alarm", {1, 1}, {}}});
    inline constexpr auto seed_fields = std::to_array<NamedField>({{"entropy", {0, 16}, {}}, {"state", {30, 2}, {}}});
    inline constexpr auto registers = std::to_array<Register>({
        {"control", 0x00, Access::read_write, control_fields},
        {"status", 0x04, Access::read, status_fields},
        {"irq_enable", 0x08, Access::read_write, irq_enable_fields},
        {"data", 0x0c, Access::read, {}},
        {"seed", 0x10, Access::read, seed_fields},
    });
}

inline constexpr Layout layout {
    .name = "trng",
    .base_address = 0x05010000,
    .interrupt_source = 81,
    .registers = table::registers,
};

}  // namespace pqvp::regs::trng
