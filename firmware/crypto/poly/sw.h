/* poly.h on the CPU. Each call is inlined, so that its constant arguments leave one plain loop.
 *
 * Unlike the block, this needs a modulus that is a power of two, or else: coefficients that are
 * reduced, and products of centred residues that stay below 2^30. A product has one term and
 * POLY_DEGREE coefficients; a field has up to 16 bits, or is an aligned word. */
#pragma once

#include "api.h"
#include "bsp/words.h"
#include "drivers/polymul.h"

/* Karatsuba's method halves a factor until it fits in the registers. */
#define POLY_LEAF_COUNT (POLY_DEGREE <= 768 ? 64 : 128)
#define POLY_LEAF ((POLY_DEGREE + POLY_LEAF_COUNT - 1) / POLY_LEAF_COUNT)
#define POLY_PADDED (POLY_LEAF * POLY_LEAF_COUNT)

extern struct poly_state {
    uint16_t memory[POLY_MEMORY];
    uint32_t factors[2][POLY_PADDED]; /* The padding stays 0. */
    uint32_t product[2 * POLY_PADDED];
    uint32_t scratch[4 * POLY_PADDED];
} poly_state;

static inline bool poly_has_failed(void) {
    return poly_error != ACCEL_OK;
}

/* product = factors[0] * factors[1], modulo 2^32. */
void poly_convolve(void);

void poly_scatter(polymul_address to, const uint16_t* words, uint32_t count,
                  polymul_sampler sampler);

POLYMUL_INLINE bool poly_is_binary(uint32_t modulus) {
    return (modulus & (modulus - 1)) == 0;
}

/* Of any word. Barrett's estimate of the quotient is at most one short. */
POLYMUL_INLINE uint32_t poly_remainder(uint32_t x, uint32_t modulus) {
    if (poly_is_binary(modulus)) {
        return x & (modulus - 1);
    }
    const uint32_t quotient = (uint32_t)((uint64_t)x * (UINT32_MAX / modulus) >> 32);
    const int32_t rest = (int32_t)(x - quotient * modulus - modulus);
    return (uint32_t)rest + (modulus & (uint32_t)(rest >> 31));
}

/* Takes x below 2^16 to two's complement. */
POLYMUL_INLINE uint32_t poly_centred(uint32_t x, uint32_t modulus) {
    return x - (modulus & (uint32_t)((int32_t)((modulus - 1) / 2 - x) >> 31));
}

/* Coefficient i of a result, from x in two's complement, less than 2^30 in size. */
POLYMUL_INLINE uint16_t poly_mapped(uint32_t x, uint32_t i, polymul_map map) {
    x = map.source_modulus != 0 ? poly_centred(x, map.source_modulus) : x;
    x = x * (map.scale != 0 ? (uint32_t)map.scale : 1) + (uint32_t)map.offset;
    x += map.add ? poly_state.memory[map.addend + i] : 0;
    x += poly_is_binary(map.modulus) ? 0 : (INT32_MAX / map.modulus) * map.modulus;
    return (uint16_t)poly_remainder(x, map.modulus);
}

POLYMUL_INLINE void poly_load(polymul_address to, const void* bytes, uint32_t count,
                              polymul_coding coding, polymul_map map) {
    const uint8_t* next = bytes;
    uint32_t window = 0;
    uint32_t held = 0;
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t field;
        if (coding.format == POLYMUL_FORMAT_TRITS) {
            if (held == 0) {
                window = *next++;
                held = 5;
            }
            const uint32_t third = window * 171 >> 9; /* Exact for a byte. */
            field = window - 3 * third;
            window = third;
            --held;
        } else if (coding.width == 32) {
            field = poly_remainder(((const aliased_word*)bytes)[i], map.modulus);
        } else if (coding.width % 8 == 0) {
            field = *next++;
            field |= coding.width == 16 ? (uint32_t)*next++ << 8 : 0;
        } else {
            for (; held < coding.width; held += 8) {
                window |= (uint32_t)*next++ << held;
            }
            field = window & ((1U << coding.width) - 1);
            window >>= coding.width;
            held -= coding.width;
        }
        poly_state.memory[to + i] = poly_mapped(field, i, map);
    }
}

POLYMUL_INLINE void poly_store(void* bytes, polymul_address from, uint32_t count,
                               polymul_coding coding, polymul_map map) {
    const bool trits = coding.format == POLYMUL_FORMAT_TRITS;
    uint8_t* next = bytes;
    uint32_t window = 0;
    uint32_t held = 0;
    uint32_t worth = 1;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t y = poly_mapped(poly_state.memory[from + i], i, map);
        const uint32_t field =
            (y * (coding.gain != 0 ? coding.gain : 1) + coding.bias) >> coding.shift;
        if (trits) {
            window += field * worth;
            worth *= 3;
            if (worth == 243) {
                *next++ = (uint8_t)window;
                window = 0;
                worth = 1;
            }
        } else {
            window |= (field & ((1U << coding.width) - 1)) << held;
            for (held += coding.width; held >= 8; held -= 8) {
                *next++ = (uint8_t)window;
                window >>= 8;
            }
        }
    }
    if (held > 0 || worth > 1) {
        *next = (uint8_t)window;
    }
}

POLYMUL_INLINE void poly_combine(polymul_address to, polymul_address from, uint32_t count,
                                 polymul_map map) {
    for (uint32_t i = 0; i < count; ++i) {
        poly_state.memory[to + i] = poly_mapped(poly_state.memory[from + i], i, map);
    }
}

POLYMUL_INLINE void poly_spread(polymul_address to, polymul_address from, uint32_t count,
                                polymul_map map) {
    const uint32_t x = poly_state.memory[from];
    for (uint32_t i = 0; i < count; ++i) {
        poly_state.memory[to + i] = poly_mapped(x, i, map);
    }
}

POLYMUL_INLINE void poly_fill(polymul_address to, uint32_t count, uint16_t value) {
    for (uint32_t i = 0; i < count; ++i) {
        poly_state.memory[to + i] = value;
    }
}

POLYMUL_INLINE void poly_multiply(polymul_address to, polymul_product product, uint32_t count,
                                  polymul_map map) {
    const bool binary = poly_is_binary(map.modulus);
    for (uint32_t i = 0; i < POLY_DEGREE; ++i) {
        const uint32_t left = poly_state.memory[product.left + i];
        const uint32_t right = poly_state.memory[product.right + i];
        poly_state.factors[0][i] = binary ? left : poly_centred(left, map.modulus);
        poly_state.factors[1][i] = binary ? right : poly_centred(right, map.modulus);
    }
    poly_convolve();

    uint32_t excess_below = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t excess = poly_state.product[POLY_DEGREE + i];
        uint32_t x = poly_state.product[i];
        x += product.ring == POLYMUL_RING_NEGACYCLIC ? -excess : excess;
        x += product.ring == POLYMUL_RING_TRINOMIAL ? excess_below : 0;
        poly_state.memory[to + i] = poly_mapped(x, i, map);
        excess_below = excess;
    }
}

/* The one coefficient at `to` becomes minus the sum of `count` others. */
POLYMUL_INLINE void poly_negated_sum(polymul_address to, polymul_address from, uint32_t count,
                                     uint32_t modulus, polymul_address scratch) {
    (void)scratch;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        sum -= poly_state.memory[from + i];
    }
    poly_state.memory[to] = poly_mapped(sum, 0, POLYMUL_MAP(modulus));
}
