#include "models/keccak/permutation.h"

#include <bit>
#include <utility>

#include "base/host_clones.h"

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

/// Finishes each row of the result before the next, so that few lanes are needed at once.
void keccak_round(const KeccakLanes& from, KeccakLanes& to, std::uint64_t constant) {
    std::array<std::uint64_t, 5> parity{};
#pragma GCC unroll 25
    for (unsigned i = 0; i < 25; ++i) {
        parity[i % 5] ^= from[i];
    }
#pragma GCC unroll 5
    for (unsigned y = 0; y < 5; ++y) {
        std::array<std::uint64_t, 5> row{};
#pragma GCC unroll 5
        for (unsigned x = 0; x < 5; ++x) {
            const unsigned source = (x + 3 * y) % 5 + 5 * x;
            const std::uint64_t theta =
                parity[(source + 4) % 5] ^ std::rotl(parity[(source + 1) % 5], 1);
            row[x] = std::rotl(from[source] ^ theta, rotations[source]);
        }
#pragma GCC unroll 5
        for (unsigned x = 0; x < 5; ++x) {
            to[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
        }
    }
    to[0] ^= constant;
}

PQVP_HOST_CLONES void run_rounds(KeccakLanes& lanes) {
    KeccakLanes between;
    for (unsigned round = 0; round < keccak_rounds; round += 2) {
        keccak_round(lanes, between, round_constants[round]);
        keccak_round(between, lanes, round_constants[round + 1]);
    }
}

}  // namespace

void keccak_permute(KeccakLanes& lanes) {
    run_rounds(lanes);
}

}  // namespace pqvp::models
