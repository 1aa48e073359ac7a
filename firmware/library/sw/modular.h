/* Arithmetic modulo POLY_Q, and the transforms, which the sets of one standard share. */
#pragma once

#include "crypto/common/constant_time.h"
#include "crypto/common/fields.h"

#define POLY_N 256

#if POLY_Q == 3329
#define transform pqvp_mlkem_transform
#define untransform pqvp_mlkem_untransform
#define zetas pqvp_mlkem_zetas
#else
#define transform pqvp_mldsa_transform
#define untransform pqvp_mldsa_untransform
#define zetas pqvp_mldsa_zetas
#endif

/* For a result within +-3q. */
void transform(int32_t to[POLY_N], const int32_t from[POLY_N]);
void untransform(int32_t to[POLY_N], const int32_t from[POLY_N]);

/* Keeps a constant in a register: GCC would multiply by shifts, which is slower on this CPU. */
ALWAYS_INLINE int32_t in_register(int32_t constant) {
    __asm__("" : "+r"(constant));
    return constant;
}

/* All ones if x < 0. Clang would turn a use of a plain shift into a branch. */
ALWAYS_INLINE int32_t sign_mask(int32_t x) {
    return (int32_t)ct_barrier((uint32_t)(x >> 31));
}

ALWAYS_INLINE int32_t multiply_high(int32_t a, int32_t b) {
    return (int32_t)((int64_t)a * b >> 32);
}

ALWAYS_INLINE int32_t multiply_low(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

/* x - quotient * q, where only the difference need fit in a word. */
ALWAYS_INLINE int32_t less_multiple(int32_t x, int32_t quotient) {
    return (int32_t)((uint32_t)x - (uint32_t)multiply_low(quotient, in_register(POLY_Q)));
}

/* Barrett: any x, to within (-q / 2, 3q / 2). */
ALWAYS_INLINE int32_t reduce(int32_t x) {
    return less_multiple(x, multiply_high(x, in_register((int32_t)((1LL << 32) / POLY_Q))));
}

/* A slot's coefficient, to 0 .. q - 1. The estimate for a positive number is never too high. */
ALWAYS_INLINE int32_t canonical(int32_t x) {
    const int32_t reduced = reduce(x + 32 * POLY_Q);
    int32_t less = reduced - POLY_Q;
#ifdef __riscv_zbb
    __asm__("minu %0, %0, %1" : "+r"(less) : "r"(reduced));
    return less;
#else
    return less + (sign_mask(less) & POLY_Q);
#endif
}

/* A slot's coefficient, to within +-(q - 1) / 2. */
ALWAYS_INLINE int32_t centered(int32_t x) {
    return canonical(x + POLY_Q / 2) - POLY_Q / 2;
}

/* A constant for Shoup's multiplication: within +-q/2, and the same times 2^32 / q. */
typedef struct {
    int32_t value;
    int32_t scaled;
} factor;

extern const factor zetas[];

/* Any x, to within (-q / 2, 3q / 2). */
ALWAYS_INLINE int32_t times(int32_t x, factor w) {
    return less_multiple(multiply_low(x, w.value), multiply_high(x, w.scaled));
}
