/* The encryption under the KEM, and what its two forms share. */
#pragma once

#include "crypto/common/constant_time.h"
#include "crypto/poly/poly.h"
#include "radix.h"

void core_keypair(uint8_t* pk, uint8_t* sk);
void core_draw_input(uint8_t* input);
void core_encrypt(uint8_t* ct, const uint8_t* input, const uint8_t* pk);
void core_decrypt(uint8_t* input, const uint8_t* ct, const uint8_t* sk);

enum { P = PRIME_P, Q = PRIME_Q, HALF_Q = (Q - 1) / 2, ROUNDED_Q = (Q + 2) / 3 };

/* The places of the two factors and of their product. */
enum { SMALL = 0, LARGE = P, PRODUCT = 2 * P };

/* The official records take each word from a call of its own. */
static inline void draw_words(uint32_t words[P]) {
    int status = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < P; ++i) {
        status |= randombytes((uint8_t*)&words[i], sizeof *words);
    }
    poly_note((accel_status)status);
}

/* Gives the encoding of a random polynomial of the set's weight. */
static inline void draw_short(uint8_t* bytes) {
    uint32_t words[P];
    draw_words(words);
    poly_sample_short(bytes, words, P, PRIME_WEIGHT);
    wipe(words, sizeof words);
}

POLYMUL_INLINE void load_small(const uint8_t* bytes, int32_t scale, uint32_t modulus) {
    poly_load(SMALL, bytes, P, POLYMUL_BITS(2),
              POLYMUL_MAP(modulus, .scale = scale, .offset = -scale));
}

POLYMUL_INLINE void multiply(uint32_t count, uint32_t modulus) {
    poly_multiply(PRODUCT, (polymul_product){POLYMUL_RING_TRINOMIAL, P, 1, LARGE, SMALL}, count,
                  POLYMUL_MAP(modulus));
}

/* Into LARGE. */
static inline void load_rounded(const uint8_t* bytes) {
    uint16_t thirds[P];
    radix_decode(thirds, bytes, P, ROUNDED_Q);
    poly_load(LARGE, thirds, P, POLYMUL_BITS(16), POLYMUL_MAP(Q, .scale = 3, .offset = -HALF_Q));
}

/* Of PRODUCT. The nearest multiple of 3 to y is 3 ((y + 1) / 3). */
static inline void store_rounded(uint8_t* bytes) {
    enum { THIRD = (1 << 15) / 3 + 1 };
    uint16_t thirds[P];
    poly_store(thirds, PRODUCT, P, POLYMUL_BITS(16, .gain = THIRD, .bias = THIRD, .shift = 15),
               POLYMUL_MAP(Q, .offset = HALF_Q));
    radix_encode(bytes, thirds, P, ROUNDED_Q);
    wipe(thirds, sizeof thirds);
}
