#include "models/keccak/permutation.h"

#include <bit>
#include <utility>

namespace pqvp::models {
namespace {

// Algorithm 2.
constexpr auto rotations = [] {
    std::array<int, 25> offsets{};
    for (int t = 0, x = 1, y = 0; t < 24; ++t) {
        offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        x = std::exchange(y, (2 * x + 3 * y) % 5);
    }
    return offsets;
}();

// Algorithms 5 and 6.
constexpr auto round_constants = [] {
    std::array<std::uint64_t, keccak_rounds> constants{};
    unsigned lfsr = 1;
    for (std::uint64_t& constant : constants) {
        for (unsigned j = 0; j < 7; ++j) {
            constant |= std::uint64_t{lfsr & 1} << ((1U << j) - 1);
            lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
        }
    }
    return constants;
}();

}  // namespace

void keccak_permute(KeccakLanes& lanes) {
    KeccakLanes a = lanes;
    for (const std::uint64_t constant : round_constants) {
        std::array<std::uint64_t, 5> parity{};
#pragma GCC unroll 25
        for (unsigned i = 0; i < 25; ++i) {
            parity[i % 5] ^= a[i];
        }
        KeccakLanes moved;
#pragma GCC unroll 25
        for (unsigned i = 0; i < 25; ++i) {
            const unsigned x = i % 5;
            const unsigned y = i / 5;
            const std::uint64_t theta = parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
            moved[y + 5 * ((2 * x + 3 * y) % 5)] = std::rotl(a[i] ^ theta, rotations[i]);
        }
#pragma GCC unroll 25
        for (unsigned i = 0; i < 25; ++i) {
            const unsigned row = i - i % 5;
            a[i] = moved[i] ^ (~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]);
        }
        a[0] ^= constant;
    }
    lanes = a;
}

}  // namespace pqvp::models
