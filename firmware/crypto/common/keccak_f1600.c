/* Lanes are not bit-interleaved. With no rotate instruction, two 32-bit rotations cost the same six
 * instructions as one of 64 bits, so interleaving would only add its conversions. */
#include "crypto/common/keccak_f1600.h"

#include "crypto/common/constant_time.h"

/* The first scheduling pass would hoist every load of a round, and spill most of them again. */
#pragma GCC optimize("no-schedule-insns")

enum { ROUNDS = 24 };

static const uint64_t round_constants[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t rho_offsets[5][5] = {
    {0, 1, 62, 28, 27},  {36, 44, 6, 55, 20}, {3, 10, 43, 25, 39},
    {41, 45, 15, 21, 8}, {18, 2, 61, 56, 14},
};

static inline uint64_t rotate_left(uint64_t lane, unsigned count) {
    return count == 0 ? lane : lane << count | lane >> (64 - count);
}

/* Every loop unrolls, so that all indices and rotations are constants. */
__attribute__((noinline)) static void keccak_round(uint64_t* to, const uint64_t* from,
                                                   const uint64_t* constant) {
    uint64_t parity[5];
    uint64_t theta[5];
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
        parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
    }
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
        theta[x] = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
    }
    /* Loading a lane again is cheaper than keeping it. */
    __asm__ volatile("" ::: "memory");

#pragma GCC unroll 5
    for (unsigned y = 0; y < 5; ++y) {
        uint64_t row[5];
#pragma GCC unroll 5
        for (unsigned x = 0; x < 5; ++x) {
            const unsigned column = (x + 3 * y) % 5; /* pi brings lane (column, x) to (x, y). */
            row[x] = rotate_left(from[column + 5 * x] ^ theta[column], rho_offsets[x][column]);
        }
#pragma GCC unroll 5
        for (unsigned x = 0; x < 5; ++x) {
            const uint64_t chi = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
            to[x + 5 * y] = x + y == 0 ? chi ^ *constant : chi;
        }
    }
}

void keccak_f1600(uint64_t lanes[25]) {
    uint64_t between[25];
    for (unsigned round = 0; round < ROUNDS; round += 2) {
        keccak_round(between, lanes, &round_constants[round]);
        keccak_round(lanes, between, &round_constants[round + 1]);
    }
    wipe(between, sizeof between);
}
