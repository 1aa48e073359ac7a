/* Keccak-f[1600] with Zbkb. A lane is held as its even bits and its odd bits, so that rotating it
 * takes two `rori`. The caller wipes the stack. */
#pragma once

#include "crypto/common/fields.h"
#include "crypto/common/keccak_constants.h"
#include "crypto/common/keccak_f1600.h"

enum { EVEN, ODD };

/* Volatile, so that the compiler keeps the order below, which fits into the registers. */
typedef volatile uint32_t half_lanes[25][2];

/* Only bits 2^j - 1 of a round constant can be set. */
#define MOVED_BIT(constant, bit) ((uint32_t)((uint64_t)(constant) >> (bit)&1) << (bit) / 2)
#define INTERLEAVED(c)                                                                         \
    {MOVED_BIT(c, 0), MOVED_BIT(c, 1) | MOVED_BIT(c, 3) | MOVED_BIT(c, 7) | MOVED_BIT(c, 15) | \
                          MOVED_BIT(c, 31) | MOVED_BIT(c, 63)},

static const uint32_t round_constants[KECCAK_ROUNDS][2] = {KECCAK_ROUND_CONSTANTS(INTERLEAVED)};

ALWAYS_INLINE uint32_t zip(uint32_t word) {
    __asm__("zip %0, %1" : "=r"(word) : "r"(word));
    return word;
}

ALWAYS_INLINE uint32_t unzip(uint32_t word) {
    __asm__("unzip %0, %1" : "=r"(word) : "r"(word));
    return word;
}

/* The lower halves of both. */
ALWAYS_INLINE uint32_t pack(uint32_t low, uint32_t high) {
    __asm__("pack %0, %1, %2" : "=r"(low) : "r"(low), "r"(high));
    return low;
}

/* GCC 12 would load many of the counts into a register. */
ALWAYS_INLINE uint32_t rotate_left(uint32_t word, unsigned count) {
    if (__builtin_constant_p(count) && count % 32 != 0) {
        __asm__("rori %0, %1, %2" : "=r"(word) : "r"(word), "i"(32 - count));
        return word;
    }
    return word << count % 32 | word >> -count % 32;
}

/* Has the value computed here, where the compiler would keep its operands for later. */
ALWAYS_INLINE uint32_t settled(uint32_t value) {
    __asm__ volatile("" : "+r"(value));
    return value;
}

/* One half of the five lanes of plane y. A rotation by an odd count swaps the halves. */
ALWAYS_INLINE void make_plane(half_lanes to, half_lanes from, unsigned y, unsigned half,
                              uint32_t theta[5][2], uint32_t parity[5][2], const uint32_t* iota) {
    uint32_t row[5];
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
        const unsigned column = (x + 3 * y) % 5; /* pi brings lane (column, x) to (x, y). */
        row[x] = from[column + 5 * x][half ^ rho_offsets[x][column] % 2];
    }
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
        const unsigned column = (x + 3 * y) % 5;
        const unsigned offset = rho_offsets[x][column];
        row[x] = settled(
            rotate_left(row[x] ^ theta[column][half ^ offset % 2], (offset + 1 - half) / 2));
    }
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
        uint32_t chi = row[x] ^ settled(~row[(x + 1) % 5] & row[(x + 2) % 5]);
        if (x + y == 0) {
            chi ^= iota[half];
        }
        to[x + 5 * y][half] = chi;
        parity[x][half] = settled(y == 0 ? chi : parity[x][half] ^ chi);
    }
}

/* `parity` is that of the columns of `from`, and then of `to`, which saves reading them twice. */
ALWAYS_INLINE void keccak_round(half_lanes to, half_lanes from, uint32_t parity[5][2],
                                const uint32_t* iota) {
    uint32_t theta[5][2];
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
        const uint32_t* left = parity[(x + 4) % 5];
        const uint32_t* right = parity[(x + 1) % 5];
        theta[x][EVEN] = settled(left[EVEN] ^ rotate_left(right[ODD], 1));
        theta[x][ODD] = settled(left[ODD] ^ right[EVEN]);
    }
#pragma GCC unroll 10
    for (unsigned i = 0; i < 10; ++i) {
        make_plane(to, from, i % 5, i / 5, theta, parity, iota);
    }
}

void keccak_f1600(uint64_t lanes[25]) {
    half_lanes state;
    half_lanes between;
    uint32_t parity[5][2] = {0};
#pragma GCC unroll 25
    for (unsigned i = 0; i < 25; ++i) {
        const uint32_t low = unzip((uint32_t)lanes[i]);
        const uint32_t high = unzip((uint32_t)(lanes[i] >> 32));
        const uint32_t even = pack(low, high);
        const uint32_t odd = pack(low >> 16, high >> 16);
        state[i][EVEN] = even;
        state[i][ODD] = odd;
        parity[i % 5][EVEN] = settled(parity[i % 5][EVEN] ^ even);
        parity[i % 5][ODD] = settled(parity[i % 5][ODD] ^ odd);
    }
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(between, state, parity, round_constants[round]);
        keccak_round(state, between, parity, round_constants[round + 1]);
    }
#pragma GCC unroll 25
    for (unsigned i = 0; i < 25; ++i) {
        const uint32_t even = state[i][EVEN];
        const uint32_t odd = state[i][ODD];
        lanes[i] = (uint64_t)zip(pack(even >> 16, odd >> 16)) << 32 | zip(pack(even, odd));
    }
}
