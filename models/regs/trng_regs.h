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
    inline constexpr auto control_fields = std::to_array<NamedField>({{"enable", {0, 1}, {}, "0 empties the FIFO and clears the alarms. After that, the first 1,024 samples are only tested."}});
    inline constexpr auto status_fields = std::to_array<NamedField>({{"words", {0, 5}, {}, "The words in the FIFO, up to 16."}, {"repetition_alarm", {8, 1}, {}, "81 samples in a row were equal."}, {"proportion_alarm", {9, 1}, {}, "824 of 1,024 samples were equal to the first of them."}});
    inline constexpr auto irq_enable_fields = std::to_array<NamedField>({{"full", {0, 1}, {}, "The FIFO is full."}, {"alarm", {1, 1}, {}, "An alarm is set."}});
    inline constexpr auto seed_fields = std::to_array<NamedField>({{"entropy", {0, 16}, {}, "The two halves of that word, XORed, or 0."}, {"state", {30, 2}, {}, "0 before the first window has been tested, 1 while the FIFO is empty, 2 with entropy, 3 after an alarm."}});
    inline constexpr auto registers = std::to_array<Register>({
        {"control", 0x00, Access::read_write, control_fields, 1, 4, 0x0, "Turns the source on and off."},
        {"status", 0x04, Access::read, status_fields, 1, 4, 0x0, "An alarm empties the FIFO and stops the sampling."},
        {"irq_enable", 0x08, Access::read_write, irq_enable_fields, 1, 4, 0x0, "What raises the interrupt line."},
        {"data", 0x0c, Access::read, {}, 1, 4, 0x0, "A read takes the oldest word, whose first sample is lowest. An empty FIFO gives 0."},
        {"seed", 0x10, Access::read, seed_fields, 1, 4, 0x0, "What the CSR `seed` of Zkr reads. A read turns the source on, and takes the oldest word."},
    });
}

inline constexpr Layout layout {
    .name = "trng",
    .base_address = 0x05010000,
    .interrupt_source = 81,
    .registers = table::registers,
    .description = "An entropy source: raw noise bits, behind the two health tests of SP 800-90B.",
};

}  // namespace pqvp::regs::trng
