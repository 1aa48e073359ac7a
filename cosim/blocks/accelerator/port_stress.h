#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cosim/blocks/accelerator/rtl_accelerator.h"

namespace pqvp::cosim {

/// Uses a block's register port in all the ways that AXI4-Lite allows and pqvp's bus does not:
/// address and data apart, reads beside writes, requests back to back, and responses held up. The
/// block must answer as it does to one transfer at a time. Gives what is wrong, if anything.
///
/// It resets the block, and takes the cycles from `now` on.
std::optional<std::string> stress_register_port(RtlAccelerator& block, const regs::Layout& layout,
                                                std::uint64_t seed, Cycle now);

}  // namespace pqvp::cosim
