/* Streamlined NTRU Prime's encryption: the input is a short polynomial, in its encoding. */
#include "bsp/marks.h"
#include "core.h"
#include "crypto/poly/bits.h"
#include "invert.h"

enum { SMALL_WORDS = (PRIME_SMALL_BYTES + 3) / 4 };

/* Each coefficient plus 1. */
static void draw_small(uint16_t digits[P]) {
    uint32_t words[P];
    draw_words(words);
    for (size_t i = 0; i < P; ++i) {
        digits[i] = (uint16_t)(3 * (words[i] % (1U << 30)) >> 30);
    }
    wipe(words, sizeof words);
}

void core_keypair(uint8_t* pk, uint8_t* sk) {
    uint16_t g[P];
    uint16_t values[P];
    do {
        draw_small(g);
        poly_load(SMALL, g, P, POLYMUL_BITS(16), POLYMUL_MAP(3, .offset = -1));
        poly_store(values, SMALL, P, POLYMUL_BITS(16), POLYMUL_MAP(3));
        /* The verdict tells of a g that is thrown away. After a failure, all may be. */
    } while (!declassified(invert(values, 3)) && !poly_has_failed());
    poly_load(SMALL, values, P, POLYMUL_BITS(16), POLYMUL_MAP(3));
    poly_store(sk + PRIME_SMALL_BYTES, SMALL, P, POLYMUL_BITS(2), POLYMUL_MAP(3, .offset = 1));

    /* h = g / (3 f). Rq is a field. */
    draw_short(sk);
    load_small(sk, 3, Q);
    poly_store(values, SMALL, P, POLYMUL_BITS(16), POLYMUL_MAP(Q));
    invert(values, Q);
    poly_load(LARGE, values, P, POLYMUL_BITS(16), POLYMUL_MAP(Q));
    poly_load(SMALL, g, P, POLYMUL_BITS(16), POLYMUL_MAP(Q, .offset = -1));
    multiply(P, Q);
    poly_store(values, PRODUCT, P, POLYMUL_BITS(16), POLYMUL_MAP(Q, .offset = HALF_Q));
    radix_encode(pk, values, P, Q);
    wipe(g, sizeof g);
}

void core_draw_input(uint8_t* input) {
    draw_short(input);
}

void core_encrypt(uint8_t* ct, const uint8_t* input, const uint8_t* pk) {
    uint16_t h[P];
    radix_decode(h, pk, P, Q);
    poly_load(LARGE, h, P, POLYMUL_BITS(16), POLYMUL_MAP(Q, .offset = -HALF_Q));
    load_small(input, 1, Q);
    multiply(P, Q);
    store_rounded(ct);
}

/* A word whose first `count` digits, none if that is negative, have their low bit set. */
static uint32_t low_digit_bits(int32_t count) {
    if (count <= 0) {
        return 0;
    }
    return count >= 16 ? 0x55555555 : 0x55555555 >> (32 - 2 * count);
}

void core_decrypt(uint8_t* input, const uint8_t* ct, const uint8_t* sk) {
    load_rounded(ct);
    load_small(sk, 3, Q);
    multiply(P, Q);
    poly_combine(LARGE, PRODUCT, P, POLYMUL_MAP(3, .source_modulus = Q));
    load_small(sk + PRIME_SMALL_BYTES, 1, 3);
    multiply(P, 3);

    /* The digit 1 is a zero. With a wrong weight, the input becomes ones followed by zeros. */
    uint32_t digits[SMALL_WORDS] = {0};
    poly_store(digits, PRODUCT, P, POLYMUL_BITS(2), POLYMUL_MAP(3, .offset = 1));
    const uint32_t wrong =
        ct_mask_nonzero(count_digit_bits(digits, SMALL_WORDS, 0) ^ (P - PRIME_WEIGHT));
    for (int32_t i = 0; i < SMALL_WORDS; ++i) {
        const uint32_t stand_in =
            low_digit_bits(P - 16 * i) + low_digit_bits(PRIME_WEIGHT - 16 * i);
        digits[i] = ct_select(wrong, stand_in, digits[i]);
    }
    memcpy(input, digits, PRIME_SMALL_BYTES);
    wipe(digits, sizeof digits);
}
