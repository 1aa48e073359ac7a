/* Lanes are not bit-interleaved. With no rotate instruction, two 32-bit rotations cost the same six
 * instructions as one of 64 bits, so interleaving would only add its conversions. */
#include "crypto/common/keccak_f1600.h"

#include "crypto/common/constant_time.h"
#include "crypto/common/keccak_constants.h"

/* GCC's first scheduling pass would hoist every load of a round, and spill most of them again. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#define AS_ELEMENT(constant) constant,
static const uint64_t round_constants[KECCAK_ROUNDS] = {KECCAK_ROUND_CONSTANTS(AS_ELEMENT)};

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
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(between, lanes, &round_constants[round]);
        keccak_round(lanes, between, &round_constants[round + 1]);
    }
    wipe(between, sizeof between);
}
