/* Key generation runs on the CPU in `hw` too: the sves block, like its published model, has none.
 */
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"
#include "packing.h"
#include "sampling.h"

/* ring_multiply() takes two dense factors only if they are this narrow. */
enum { DIGIT_BITS = 4 };

typedef struct {
    uint8_t seed[2 * SVES_RANDOM_BYTES];
    int16_t indices[2 * SVES_DG + 1];
    polynomial big_f, inverse, rest, digit, product, h;
} workspace;

/* Gives the mask for failure. */
static uint32_t draw_ternary(workspace* w, polynomial result, size_t plus, size_t minus,
                             size_t hashes) {
    const uint32_t failed = ct_mask_nonzero((uint32_t)randombytes(w->seed, sizeof w->seed));
    sha256(w->seed, w->seed, sizeof w->seed);
    const uint32_t fell_short = sample_indices(w->indices, plus + minus, w->seed, hashes);
    return failed | fell_short | to_ternary(result, w->indices, plus + minus, plus);
}

/* product = f a, for f = 1 + 3 F. */
static void times_f(workspace* w, const polynomial a) {
    ring_multiply(w->product, w->big_f, a);
    for (size_t i = 0; i < SVES_N; i++) {
        w->product[i] = (int16_t)(a[i] + 3 * w->product[i]);
    }
}

static void low_digit(polynomial digit, const polynomial a) {
    for (size_t i = 0; i < SVES_N; i++) {
        digit[i] = centred(a[i], DIGIT_BITS);
    }
}

/* inverse = 1 / f mod 16, by two Newton steps. Gives the mask for failure. */
static uint32_t invert_f(workspace* w) {
    memcpy(w->product, w->big_f, sizeof w->product);
    w->product[0]++; /* Mod 2, f is 1 + F. */
    const uint32_t failed = ring_invert_mod_2(w->inverse, w->product);
    for (unsigned bits = 1; bits < DIGIT_BITS; bits *= 2) {
        times_f(w, w->inverse);
        for (size_t i = 0; i < SVES_N; i++) {
            w->product[i] = centred((i == 0 ? 2 : 0) - w->product[i], DIGIT_BITS);
        }
        ring_multiply(w->product, w->product, w->inverse);
        low_digit(w->inverse, w->product);
    }
    return failed;
}

/* h = 3 rest / f mod q, one digit of the quotient at a time. */
static void divide_by_f(workspace* w) {
    memset(w->h, 0, sizeof w->h);
    for (unsigned shift = 0; shift < Q_BITS; shift += DIGIT_BITS) {
        if (shift != 0) {
            times_f(w, w->digit);
            for (size_t i = 0; i < SVES_N; i++) {
                w->rest[i] = (int16_t)((w->rest[i] - w->product[i]) >> DIGIT_BITS);
            }
        }
        low_digit(w->digit, w->rest);
        ring_multiply(w->product, w->digit, w->inverse);
        low_digit(w->digit, w->product);
        for (size_t i = 0; i < SVES_N; i++) {
            w->h[i] = (int16_t)(w->h[i] + w->digit[i] * (3 << shift));
        }
    }
}

int pke_keypair(uint8_t* pk, uint8_t* sk) {
    workspace w;
    uint32_t failed = draw_ternary(&w, w.big_f, SVES_D, SVES_D, SVES_INDEX_HASHES);
    pack_fields(sk, w.indices, 2 * SVES_D, 16);
    failed |= invert_f(&w);
    /* g needs about 92 hashes for the larger set, give or take 2. */
    failed |= draw_ternary(&w, w.rest, SVES_DG + 1, SVES_DG, MAX_HASHES);
    divide_by_f(&w);
    pack_fields(pk, w.h, SVES_N, Q_BITS);
    wipe(&w, sizeof w);
    return KEYPAIR_OUTCOME(declassified(failed) != 0, pk, sk); /* A key that fails is never used. */
}
