#include "cosim/blocks/keccak/plain_sponge.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace pqvp::cosim {
namespace {

using StateArray = std::array<std::array<std::uint64_t, 5>, 5>;  // A[y][x]

void theta(StateArray& a) {
    std::array<std::uint64_t, 5> c{};
    for (unsigned x = 0; x < 5; ++x) {
        c[x] = a[0][x] ^ a[1][x] ^ a[2][x] ^ a[3][x] ^ a[4][x];
    }
    for (auto& plane : a) {
        for (unsigned x = 0; x < 5; ++x) {
            plane[x] ^= c[(x + 4) % 5] ^ std::rotl(c[(x + 1) % 5], 1);
        }
    }
}

/// Pi moves each lane to where rho goes next.
void rho_and_pi(StateArray& a) {
    std::uint64_t moving = a[0][1];
    for (int t = 0, x = 1, y = 0; t < 24; ++t) {
        x = std::exchange(y, (2 * x + 3 * y) % 5);
        moving = std::exchange(a[y][x], std::rotl(moving, (t + 1) * (t + 2) / 2));
    }
}

void chi(StateArray& a) {
    for (auto& plane : a) {
        const auto old = plane;
        for (unsigned x = 0; x < 5; ++x) {
            plane[x] ^= ~old[(x + 1) % 5] & old[(x + 2) % 5];
        }
    }
}

/// Algorithm 7, on a little-endian host.
void permute_state(Bytes& state) {
    StateArray a;
    std::memcpy(&a, state.data(), sizeof a);
    for (unsigned round = 0, r = 1; round < 24; ++round) {
        theta(a);
        rho_and_pi(a);
        chi(a);
        for (unsigned j = 0; j < 7; ++j, r = (r & 0x80) != 0 ? 2 * r ^ 0x171 : 2 * r) {
            a[0][0] ^= std::uint64_t{r & 1} << ((1U << j) - 1);
        }
    }
    std::memcpy(state.data(), &a, sizeof a);
}

}  // namespace

void PlainSponge::absorb(ByteView message) {
    for (const std::uint8_t byte : message) {
        next_byte() ^= byte;
    }
}

Bytes PlainSponge::squeeze(std::size_t length) {
    if (length > 0 && !std::exchange(is_padded, true)) {
        next_byte() ^= suffix;
        state[rate - 1] ^= 0x80;
        used = rate;
    }
    Bytes output(length);
    for (std::uint8_t& byte : output) {
        byte = next_byte();
    }
    return output;
}

std::uint8_t& PlainSponge::next_byte() {
    if (used == rate) {
        permute_state(state);
        used = 0;
    }
    return state[used++];
}

}  // namespace pqvp::cosim
