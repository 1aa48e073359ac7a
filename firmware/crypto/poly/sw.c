#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"
#include "crypto/poly/poly.h"

accel_status poly_error;
struct poly_state poly_state;
static sponge hash_state;

/* Both factors stay in registers, so a multiply-add takes two cycles. */
static void multiply_leaves(uint32_t* restrict product, const uint32_t* restrict a,
                            const uint32_t* restrict b) {
#pragma GCC unroll 24
    for (int k = 0; k < 2 * POLY_LEAF; ++k) {
        uint32_t sum = 0;
#pragma GCC unroll 12
        for (int i = 0; i < POLY_LEAF; ++i) {
            if (k - i >= 0 && k - i < POLY_LEAF) {
                /* Or GCC would compute all products first, and spill them. */
                sum += a[i] * b[k - i];
                __asm__ volatile("" : "+r"(sum));
            }
        }
        product[k] = sum;
    }
}

/* Gives 2n coefficients, the last being 0, and needs 4n of scratch. */
static void karatsuba(uint32_t* restrict product, const uint32_t* a, const uint32_t* b, size_t n,
                      uint32_t* restrict scratch) {
    const size_t half = n / 2;
    uint32_t* middle = scratch + n;
#pragma GCC unroll 4
    for (size_t i = 0; i < half; ++i) {
        scratch[i] = a[i] + a[half + i];
        scratch[half + i] = b[i] + b[half + i];
    }
    if (half == POLY_LEAF) {
        multiply_leaves(product, a, b);
        multiply_leaves(product + n, a + half, b + half);
        multiply_leaves(middle, scratch, scratch + half);
    } else {
        karatsuba(product, a, b, half, middle + n);
        karatsuba(product + n, a + half, b + half, half, middle + n);
        karatsuba(middle, scratch, scratch + half, half, middle + n);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < half; ++i) {
        const uint32_t shared = product[half + i] - product[n + i];
        product[half + i] = middle[i] + shared - product[i];
        product[n + i] = middle[half + i] - shared - product[n + half + i];
    }
}

void poly_convolve(void) {
    karatsuba(poly_state.product, poly_state.factors[0], poly_state.factors[1], POLY_PADDED,
              poly_state.scratch);
}

/* Batcher's merge exchange: Knuth's algorithm 5.2.2 M. */
static void sort_words(uint32_t* words, size_t count) {
    const size_t top = (size_t)1 << (31 - __builtin_clz(count - 1));
    for (size_t p = top; p > 0; p /= 2) {
        for (size_t q = 2 * top, start = 0, distance = p; q > p;
             q /= 2, start = p, distance = q - p) {
            for (size_t run = start; run + distance < count; run += 2 * p) {
                const uint32_t* end =
                    words + (run + p < count - distance ? run + p : count - distance);
                for (uint32_t* low = words + run; low != end; ++low) {
                    const uint32_t swap =
                        (*low ^ low[distance]) & ct_mask_less(low[distance], *low);
                    const uint32_t high = low[distance] ^ swap;
                    *low ^= swap;
                    low[distance] = high;
                }
            }
        }
    }
}

static void sort_to_digits(uint8_t* digits, uint32_t* words, uint32_t count) {
    sort_words(words, count);
    memset(digits, 0, (count + 3) / 4);
    for (uint32_t i = 0; i < count; ++i) {
        digits[i / 4] |= (uint8_t)((words[i] & 3) << 2 * (i % 4));
    }
}

void poly_sample_fixed(uint8_t* digits, const uint8_t* coins, uint32_t count, uint32_t weight) {
    uint32_t* words = poly_state.scratch;
    uint32_t spare = 0; /* Of the last byte that was read, the bits still unused. */
    uint32_t held = 0;
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t key = spare;
        for (; held < 30; held += 8) {
            key |= (uint32_t)*coins++ << held;
        }
        held -= 30;
        spare = (uint32_t)coins[-1] >> (8 - held);
        const uint32_t tag = i < weight / 2 ? 1 : 2;
        words[i] = (key << 2 | (i < weight ? tag : 0)) ^ 1U << 31; /* The order is signed. */
    }
    sort_to_digits(digits, words, count);
}

void poly_sample_short(uint8_t* digits, const uint32_t* words, uint32_t count, uint32_t weight) {
    for (uint32_t i = 0; i < count; ++i) {
        poly_state.scratch[i] = i < weight ? words[i] & ~1U : (words[i] & ~3U) | 1;
    }
    sort_to_digits(digits, poly_state.scratch, count);
}

/* Each draw visits all of two bitmaps, so no address depends on it. The polynomial must be 0. */
void poly_scatter(polymul_address to, const uint16_t* words, uint32_t count,
                  polymul_sampler sampler) {
    enum { WORDS = (POLY_DEGREE + 31) / 32 };
    uint32_t* taken = poly_state.scratch;
    uint32_t* negative = taken + WORDS;
    memset(taken, 0, 2 * WORDS * sizeof *taken);

    const uint32_t reciprocal = UINT32_MAX / sampler.divisor + 1; /* Exact for 16 bits. */
    uint32_t placed = 0;
    for (uint32_t draw = 0; draw < sampler.draws; ++draw) {
        const uint32_t place = (uint32_t)((uint64_t)words[draw] * reciprocal >> 32);
        const uint32_t bit = ct_barrier((place < count) & (placed < sampler.weight)) << place % 32;
        const uint32_t odd = ct_barrier(0U - (placed & 1));
        uint32_t hits = 0;
#pragma GCC unroll 8
        for (uint32_t i = 0; i < WORDS; ++i) {
            const uint32_t hit = bit & ~taken[i] & ~ct_mask_nonzero(i ^ place / 32);
            taken[i] |= hit;
            negative[i] |= hit & odd;
            hits |= hit;
        }
        placed += hits != 0;
    }
    for (uint32_t i = 0; i < count; ++i) {
        poly_state.memory[to + i] =
            (uint16_t)((taken[i / 32] >> i % 32 & 1) +
                       (negative[i / 32] >> i % 32 & 1) * (sampler.modulus - 2));
    }
}

/* The schemes use SHA3-256 and cSHAKE alone. */
void hash_begin(keccak_mode mode, const void* data, size_t size) {
    sponge_init(&hash_state, mode == KECCAK_MODE_CSHAKE128 ? SHAKE128_RATE : SHAKE256_RATE,
                mode == KECCAK_MODE_SHA3_256 ? SHA3_SUFFIX : CSHAKE_SUFFIX);
    hash_absorb(data, size);
}

void hash_absorb(const void* data, size_t size) {
    sponge_absorb(&hash_state, data, size);
}

void hash_end(void* output, size_t output_size, const void* data, size_t size) {
    hash_absorb(data, size);
    sponge_squeeze(&hash_state, output, output_size);
}

int poly_finish(void) {
    wipe(&poly_state, sizeof poly_state);
    wipe(&hash_state, sizeof hash_state);
    return poly_take_error();
}
