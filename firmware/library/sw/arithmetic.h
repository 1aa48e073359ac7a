/* Sums and products in software, by transforms. */
#pragma once

#include "library/sw/slots.h"

static void arithmetic_begin(void) {}

static accel_status arithmetic_end(void) {
    return ACCEL_OK;
}

static void poly_ntt(slot result, slot a) {
    transform(poly_slots[result], poly_slots[a]);
}

static void poly_inverse_ntt(slot result, slot a) {
    untransform(poly_slots[result], poly_slots[a]);
}

OUT_OF_LINE void poly_add(slot result, slot a, slot b) {
    add_slots(result, a, b, 1);
}

OUT_OF_LINE void poly_subtract(slot result, slot a, slot b) {
    add_slots(result, a, b, -1);
}

/* Coefficients i to i + 3 of a product, from factors within +-3q to within (-q / 2, 3q / 2). */
ALWAYS_INLINE void multiply_four(int32_t product[4], const int32_t* a, const int32_t* b, int i) {
#ifdef MLKEM_SET
    const factor gamma = zetas[64 + i / 4];
    product[0] = reduce(a[i] * b[i] + times(a[i + 1] * b[i + 1], gamma));
    product[1] = reduce(a[i] * b[i + 1] + a[i + 1] * b[i]);
    product[2] = reduce(a[i + 2] * b[i + 2] - times(a[i + 3] * b[i + 3], gamma));
    product[3] = reduce(a[i + 2] * b[i + 3] + a[i + 3] * b[i + 2]);
#else
#pragma GCC unroll 4
    for (int j = 0; j < 4; ++j) {
        const int32_t top = multiply_high(a[i + j] * 64, b[i + j] * 64); /* a b / 2^20 */
        const int32_t quotient = multiply_high(top, in_register((int32_t)((1LL << 52) / POLY_Q)));
        product[j] = less_multiple(multiply_low(a[i + j], b[i + j]), quotient);
    }
#endif
}

/* c + sign a b, or a b alone if `sign` is 0. */
ALWAYS_INLINE void multiply(slot result, slot a, slot b, slot c, int32_t sign) {
    for (int i = 0; i < POLY_N; i += 4) {
        int32_t product[4];
        multiply_four(product, poly_slots[a], poly_slots[b], i);
#pragma GCC unroll 4
        for (int j = 0; j < 4; ++j) {
            poly_slots[result][i + j] =
                sign == 0 ? product[j] : poly_slots[c][i + j] + sign * product[j];
        }
    }
}

OUT_OF_LINE void poly_multiply(slot result, slot a, slot b) {
    multiply(result, a, b, 0, 0);
}

OUT_OF_LINE void poly_multiply_add(slot result, slot a, slot b, slot c) {
    multiply(result, a, b, c, 1);
}

OUT_OF_LINE void poly_multiply_subtract(slot result, slot a, slot b, slot c) {
    multiply(result, a, b, c, -1);
}
