#pragma once

#include <array>
#include <cstdint>

namespace pqvp::models {

/// Lane x + 5y holds the specification's A[x, y].
using KeccakLanes = std::array<std::uint64_t, 25>;

inline constexpr unsigned keccak_rounds = 24;

/// Keccak-f[1600] (FIPS 202, Algorithm 7).
void keccak_permute(KeccakLanes& lanes);

}  // namespace pqvp::models
