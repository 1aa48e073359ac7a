#include "ntt.h"

#include "crypto/common/constant_time.h"

#define PRIME 104857601           /* 25 * 2^22 + 1, so 20 times it fits in 31 bits. */
#define PRIME_INVERSE 4190109697u /* Modulo 2^32. */
#define ROOT 33690314             /* 3^((PRIME - 1) / 512), of order 512. */
#define MONTGOMERY_ONE ((int32_t)((1ull << 32) % PRIME))
/* 2^64 / 256: it cancels two Montgomery products and the transform's factor of 256. */
#define FINAL_FACTOR ((int32_t)((1ull << 56) % PRIME))

/* ROOT to the bit-reversed index, times 2^32. */
static int32_t twiddles[SABER_N];

__attribute__((constructor)) static void fill_twiddles(void) {
    int64_t power = MONTGOMERY_ONE;
    for (unsigned exponent = 0; exponent < SABER_N; ++exponent) {
        unsigned index = 0;
        for (unsigned bit = 0; bit < 8; ++bit) {
            index = index << 1 | (exponent >> bit & 1);
        }
        twiddles[index] = (int32_t)power;
        power = power * ROOT % PRIME;
    }
}

static inline int32_t high_half(int32_t a, int32_t b) {
    return (int32_t)((int64_t)a * b >> 32);
}

/* a * b / 2^32, in size at most |a b| / 2^32 + PRIME / 2. */
static inline int32_t montgomery(int32_t a, int32_t b) {
    /* Kept in this order, so that a loop multiplies its twiddle by the inverse once. */
    const uint32_t quotient = (uint32_t)a * ct_barrier((uint32_t)b * PRIME_INVERSE);
    return high_half(a, b) - high_half((int32_t)quotient, (int32_t)ct_barrier(PRIME));
}

/* Each layer adds less than PRIME, so the values stay below 9 PRIME. */
void ntt_forward(spectrum* result, const int16_t coefficients[SABER_N]) {
    int32_t* const values = result->values;
    for (unsigned i = 0; i < SABER_N; ++i) {
        values[i] = coefficients[i];
    }
    const int32_t* twiddle = &twiddles[1];
    for (unsigned half = SABER_N / 2; half > 0; half /= 2) {
        for (int32_t* low = values; low != values + SABER_N; low += half) {
            const int32_t factor = *twiddle++;
            for (const int32_t* end = low + half; low != end; ++low) {
                const int32_t product = montgomery(low[half], factor);
                low[half] = *low - product;
                *low += product;
            }
        }
    }
}

/* Four layers from `half` on, then a product by `factor`. The sums reach 16 times the inputs. */
static void inverse_layers(int32_t* values, unsigned half, int32_t factor) {
    for (const unsigned last = 16 * half; half != last; half *= 2) {
        const int32_t* twiddle = &twiddles[SABER_N / half];
        for (int32_t* low = values; low != values + SABER_N; low += half) {
            const int32_t root = *--twiddle;
            for (const int32_t* end = low + half; low != end; ++low) {
                const int32_t difference = low[half] - *low;
                *low += low[half];
                low[half] = montgomery(difference, root);
            }
        }
    }
    for (unsigned i = 0; i < SABER_N; ++i) {
        values[i] = montgomery(values[i], factor);
    }
}

void ntt_inner_product(uint16_t result[SABER_N], const spectrum* a, const spectrum* b) {
    int32_t sums[SABER_N];
    for (unsigned i = 0; i < SABER_N; ++i) {
        int32_t sum = 0; /* Each term is below 2.5 PRIME. */
#pragma GCC unroll 4
        for (unsigned term = 0; term < SABER_L; ++term) {
            sum += montgomery(a[term].values[i], b[term].values[i]);
        }
        sums[i] = montgomery(sum, MONTGOMERY_ONE);
    }
    inverse_layers(sums, 1, FINAL_FACTOR);
    inverse_layers(sums, 16, MONTGOMERY_ONE);
    for (unsigned i = 0; i < SABER_N; ++i) {
        /* From a value this small, the product gives the centred residue: the integer itself. */
        result[i] = (uint16_t)montgomery(sums[i], MONTGOMERY_ONE);
    }
    wipe(sums, sizeof sums);
}
