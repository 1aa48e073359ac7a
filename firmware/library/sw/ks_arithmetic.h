/* Sums and products by Kronecker substitution, for ML-KEM and for ML-DSA's verification.
 *
 * Products are taken in the ring itself. So a transform that the scheme asks for is put off, and is
 * done only if the result is packed, while what arrives transformed must be transformed back. */
#pragma once

#include "crypto/common/kronecker.h"
#include "library/sw/slots.h"

#ifdef MLKEM_SET
#define BOUND KS_BOUND(MLKEM_K, POLY_Q / 2, MLKEM_ETA1)
#else
/* A z, and c t1, where c has tau coefficients of +-1. */
#define BOUND (KS_BOUND(MLDSA_L, POLY_Q / 2, MLDSA_GAMMA1) + 1ULL * MLDSA_TAU * (POLY_Q / 2))
#endif

typedef enum {
    AS_NAMED, /* The slot holds what the scheme thinks it does. */
    PUT_OFF,  /* It holds the inverse transform of that. */
    IN_BLOCK, /* The same, but it is the co-processor's sum. */
} slot_state;

static slot_state states[POLY_SLOTS];

static void arithmetic_begin(void) {
    ks_begin(KS2, KS_WIDTH(BOUND));
}

static accel_status arithmetic_end(void) {
    return (accel_status)ks_end();
}

static int32_t narrow(int64_t x) {
#ifndef MLKEM_SET
    /* 2^23 is 2^13 - 1. Twice takes 50 bits to 31. */
    for (int i = 0; i < 2; ++i) {
        const int64_t high = x >> 23;
        x = (x & 0x7fffff) + high * 8192 - high;
    }
#endif
    return reduce((int32_t)x);
}

static void fetch(slot a) {
    if (states[a] == IN_BLOCK) {
        ks_take_sum(poly_slots[a], narrow);
        states[a] = PUT_OFF;
    }
}

static void before_filling(slot result) {
    states[result] = AS_NAMED;
}

static void before_packing(slot a) {
    fetch(a);
    if (states[a] == PUT_OFF) {
        transform(poly_slots[a], poly_slots[a]);
        states[a] = AS_NAMED;
    }
}

OUT_OF_LINE void poly_ntt(slot result, slot a) {
    for (int i = 0; i < POLY_N; ++i) {
        poly_slots[result][i] = centered(poly_slots[a][i]);
    }
    states[result] = PUT_OFF;
}

/* The schemes take the inverse of nothing but a sum of products, in place. */
OUT_OF_LINE void poly_inverse_ntt(slot result, slot a) {
    fetch(a);
    states[result] = AS_NAMED;
}

/* Both terms are transforms, or neither is. */
static void add_terms(slot result, slot a, slot b, int32_t sign) {
    fetch(a);
    fetch(b);
    if (sign > 0) {
        add_slots(result, a, b, 1);
    } else {
        add_slots(result, a, b, -1);
    }
    states[result] = states[a];
}

OUT_OF_LINE void poly_add(slot result, slot a, slot b) {
    add_terms(result, a, b, 1);
}

OUT_OF_LINE void poly_subtract(slot result, slot a, slot b) {
    add_terms(result, a, b, -1);
}

static int32_t* as_factor(slot a) {
    if (states[a] == AS_NAMED) {
        untransform(poly_slots[a], poly_slots[a]);
        poly_ntt(a, a);
    }
    return poly_slots[a];
}

/* There is one sum at a time, so `c` is `result` in both of the following. */
OUT_OF_LINE void poly_multiply(slot result, slot a, slot b) {
    ks_add_product(as_factor(a), as_factor(b));
    states[result] = IN_BLOCK;
}

OUT_OF_LINE void poly_multiply_add(slot result, slot a, slot b, slot c) {
    (void)c;
    poly_multiply(result, a, b);
}

static void negate(int32_t f[POLY_N]) {
    for (int i = 0; i < POLY_N; ++i) {
        f[i] = -f[i];
    }
}

OUT_OF_LINE void poly_multiply_subtract(slot result, slot a, slot b, slot c) {
    negate(as_factor(b));
    poly_multiply_add(result, a, b, c);
    negate(poly_slots[b]);
}
