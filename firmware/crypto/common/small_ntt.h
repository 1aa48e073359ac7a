/* The transform modulo q = 2^HIGH - 2^LOW + 1, for a CPU with a slow multiplier: a modular product
 * has one multiplication, and Montgomery's reduction is shifts.
 *
 * Define NTT_HIGH, NTT_LOW, ZETA_ROOT, ZETA_LAYERS and the type `coefficient`, and include this in
 * one file. Coefficients are any representatives within +-30,000, or +-2^17 in 32 bits. */
#pragma once

#include "crypto/common/constant_time.h"
#include "crypto/common/fields.h"

#define ZETA_Q ((1 << NTT_HIGH) - (1 << NTT_LOW) + 1)
#define ZETA_ENTRY(x) (int16_t)((ZETA_TIMES(x, 1 << 16) + ZETA_Q / 2) % ZETA_Q - ZETA_Q / 2)
#include "crypto/common/zetas.h"

enum { NTT_N = 1 << ZETA_LAYERS, NTT_Q = ZETA_Q };

/* Times 2^16. */
static const int16_t ntt_zetas[NTT_N] = {ZETA_TABLE};

/* The barrier keeps the compiler from making a multiplication of it. */
ALWAYS_INLINE int32_t times_q_less_1(int32_t x) {
    return (int32_t)(ct_barrier((uint32_t)x << NTT_HIGH) - ((uint32_t)x << NTT_LOW));
}

/* x / 2^16, to within +-(|x| / 2^16 + q / 2). The inverse of q is 2 - q. */
ALWAYS_INLINE int32_t montgomery(int32_t x) {
    const int32_t multiple = (int16_t)((uint32_t)x - (uint32_t)times_q_less_1(x));
    return (x - multiple - times_q_less_1(multiple)) >> 16;
}

/* Shortens x by HIGH - LOW bits, down to about HIGH + 1. */
ALWAYS_INLINE int32_t fold(int32_t x) {
    const int32_t high = x >> NTT_HIGH;
    return (x & ((1 << NTT_HIGH) - 1)) + (int32_t)ct_barrier((uint32_t)high << NTT_LOW) - high;
}

/* From within -q .. 2q - 1, to 0 .. q - 1. */
ALWAYS_INLINE int32_t correct(int32_t x) {
    x += (x >> 31 & NTT_Q) - NTT_Q;
    return x + (x >> 31 & NTT_Q);
}

/* Entry i becomes the value at ZETA_ROOT^(2 j + 1), where j is i with its bits reversed. */
static inline void ntt_forward(coefficient f[NTT_N]) {
    const int16_t* zeta = &ntt_zetas[1];
    for (int distance = NTT_N / 2; distance > 0; distance /= 2) {
        for (coefficient* low = f; low != f + NTT_N; low += distance, ++zeta) {
            const int32_t w = *zeta;
            for (const coefficient* end = low + distance; low != end; ++low) {
                const int32_t product = montgomery(low[distance] * w);
                const int32_t base = sizeof *f == 2 ? fold(*low) : *low;
                low[0] = (coefficient)(base + product);
                low[distance] = (coefficient)(base - product);
            }
        }
    }
}

/* The result is within +-q. */
static inline void ntt_inverse(coefficient f[NTT_N]) {
    const int16_t* zeta = &ntt_zetas[NTT_N - 1];
    for (int distance = 1; distance < NTT_N; distance *= 2) {
        for (coefficient* low = f; low != f + NTT_N; low += distance, --zeta) {
            const int32_t w = *zeta;
            for (const coefficient* end = low + distance; low != end; ++low) {
                const int32_t sum = low[0] + low[distance];
                low[distance] = (coefficient)montgomery((low[distance] - low[0]) * w);
                low[0] = (coefficient)fold(sum);
            }
        }
    }
    for (int i = 0; i < NTT_N; ++i) {
        f[i] = (coefficient)montgomery(f[i] * ((1 << 16) / NTT_N));
    }
}

/* x times 2^16, within +-q: then montgomery(a * x) is the plain product. */
ALWAYS_INLINE int32_t to_montgomery(int32_t x) {
    return montgomery(x * ZETA_ENTRY(1 << 16));
}

/* round(x 2^bits / q) mod 2^bits, for x in 0 .. q - 1. The reciprocal is exact for 25 bits. */
ALWAYS_INLINE int32_t compress(int32_t x, unsigned bits) {
    const uint32_t reciprocal = ct_barrier((uint32_t)((1ULL << 42) / NTT_Q + 1));
    return (int32_t)((uint64_t)(((uint32_t)x << bits) + NTT_Q / 2) * reciprocal >> 42);
}

ALWAYS_INLINE int32_t decompress(int32_t y, unsigned bits) {
    return (times_q_less_1(y) + y + (1 << (bits - 1))) >> bits;
}
