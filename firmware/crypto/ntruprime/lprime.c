/* NTRU LPRime's encryption: the input is 256 bits, which ride on the top of as many coefficients.
 */
#include "core.h"
#include "symmetric.h"

enum { INPUT_BITS = 8 * PRIME_INPUT_BYTES, TOP_BITS = 4, CT_TOP = PRIME_ROUNDED_BYTES };

/* The small factor times the generator that the seed expands to. */
static void store_rounded_multiple(uint8_t* bytes, const uint8_t* seed) {
    uint32_t words[P];
    prime_expand(words, seed);
    poly_load(LARGE, words, P, POLYMUL_BITS(32), POLYMUL_MAP(Q, .offset = -HALF_Q));
    multiply(P, Q);
    store_rounded(bytes);
}

void core_keypair(uint8_t* pk, uint8_t* sk) {
    poly_draw(pk, PRIME_SEED_BYTES);
    draw_short(sk);
    load_small(sk, 1, Q);
    store_rounded_multiple(pk + PRIME_SEED_BYTES, pk);
}

void core_draw_input(uint8_t* input) {
    poly_draw(input, PRIME_INPUT_BYTES);
}

static void derive_short(const uint8_t* input) {
    _Alignas(8) uint8_t key[PRIME_HASH_BYTES];
    uint32_t words[P];
    prime_hash(key, HASH_SHORT, input, PRIME_INPUT_BYTES, NULL, 0);
    prime_expand(words, key);
    poly_sample_short((uint8_t*)words, words, P, PRIME_WEIGHT);
    load_small((uint8_t*)words, 1, Q);
    wipe(key, sizeof key);
    wipe(words, sizeof words);
}

void core_encrypt(uint8_t* ct, const uint8_t* input, const uint8_t* pk) {
    derive_short(input);
    store_rounded_multiple(ct, pk);

    load_rounded(pk + PRIME_SEED_BYTES);
    multiply(INPUT_BITS, Q);
    poly_load(PRODUCT, input, INPUT_BITS, POLYMUL_BITS(1),
              POLYMUL_MAP(Q, .scale = HALF_Q, .add = true, .addend = PRODUCT));
    /* Top, of a coefficient that is HALF_Q above its centred value. */
    poly_store(ct + CT_TOP, PRODUCT, INPUT_BITS,
               POLYMUL_BITS(TOP_BITS, .gain = PRIME_TAU1,
                            .bias = PRIME_TAU1 * (PRIME_TAU0 - HALF_Q) + 16384, .shift = 15),
               POLYMUL_MAP(Q, .offset = HALF_Q));
}

void core_decrypt(uint8_t* input, const uint8_t* ct, const uint8_t* sk) {
    load_rounded(ct);
    load_small(sk, 1, Q);
    multiply(INPUT_BITS, Q);
    poly_load(LARGE, ct + CT_TOP, INPUT_BITS, POLYMUL_BITS(TOP_BITS),
              POLYMUL_MAP(Q, .scale = PRIME_TAU3, .offset = 4 * PRIME_WEIGHT + 1 - PRIME_TAU2));
    /* A residue above HALF_Q is negative. */
    poly_store(input, PRODUCT, INPUT_BITS, POLYMUL_BITS(1, .bias = 8191 - HALF_Q, .shift = 13),
               POLYMUL_MAP(Q, .scale = -1, .add = true, .addend = LARGE));
}
