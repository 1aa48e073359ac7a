#pragma once

#include <cstdint>
#include <limits>

namespace pqvp {

/// A point in time: the number of a CPU clock cycle. What a device does at the edge that ends
/// cycle t, others see from cycle t + 1.
using Cycle = std::uint64_t;

/// A length of time, in cycles.
using Cycles = std::uint64_t;

inline constexpr Cycle never = std::numeric_limits<Cycle>::max();

}  // namespace pqvp
