#pragma once

#include "models/common/peripheral.h"
#include "models/common/run_control.h"
#include "models/regs/layout.h"

namespace pqvp::models {

/// The register by which firmware ends the run: 0x5555 passes, and `status << 16 | 0x3333` fails.
/// 0x7777 reboots.
class Finisher final : public Peripheral {
public:
    static constexpr std::uint32_t window_size = 0x1000;
    static const regs::Layout layout;

    Finisher(const sc_core::sc_module_name& name, Clock& clock, RunControl& control);

    /// What a write of `word` at the edge of `now` does. Most words do nothing.
    static void obey(std::uint32_t word, Cycle now, RunControl& control);
};

}  // namespace pqvp::models
