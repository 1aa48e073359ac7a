/* Shared by the parts of the software backend. A slot holds any representatives modulo q, of a
 * magnitude below 32 q. */
#pragma once

#include "crypto/common/fields.h"
#include "crypto/fips/backend.h"

extern int32_t poly_slots[POLY_SLOTS][POLY_N];

/* The transforms, for a result within +-3q. */
void transform(int32_t to[POLY_N], const int32_t from[POLY_N]);
void untransform(int32_t to[POLY_N], const int32_t from[POLY_N]);

/* Kronecker substitution puts transforms off, so it must know when a slot is filled or packed. */
#ifdef BACKEND_KS
void before_filling(slot result);
void before_packing(slot a);
#else
#define before_filling(result) (void)(result)
#define before_packing(a) (void)(a)
#endif

/* The start and the end of an operation, for the arithmetic. The end gives 0 or an error. */
void arithmetic_begin(void);
int arithmetic_end(void);

/* Keeps a constant in a register: GCC would multiply by shifts, which is slower on this CPU. */
ALWAYS_INLINE int32_t in_register(int32_t constant) {
    __asm__("" : "+r"(constant));
    return constant;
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
    const int32_t less = reduce(x + 32 * POLY_Q) - POLY_Q;
    return less + (less >> 31 & POLY_Q);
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

/* a + sign b */
ALWAYS_INLINE void add_slots(slot result, slot a, slot b, int32_t sign) {
#pragma GCC unroll 4
    for (int i = 0; i < POLY_N; ++i) {
        poly_slots[result][i] = poly_slots[a][i] + sign * poly_slots[b][i];
    }
}

/* Turns a field into a coefficient, or a coefficient into a field. */
typedef int32_t conversion(int32_t value, int32_t parameter);

ALWAYS_INLINE void unpack_with(conversion* convert, int32_t parameter, slot result,
                               const uint8_t* bytes, unsigned bits) {
    before_filling(result);
    for (int32_t* f = poly_slots[result]; f != poly_slots[result] + POLY_N; f += 8, bytes += bits) {
        int32_t fields[8];
        read_fields(fields, bytes, bits);
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            f[i] = convert(fields[i], parameter);
        }
    }
}

ALWAYS_INLINE void pack_with(conversion* convert, int32_t parameter, uint8_t* bytes, slot a,
                             unsigned bits) {
    before_packing(a);
    for (const int32_t* f = poly_slots[a]; f != poly_slots[a] + POLY_N; f += 8, bytes += bits) {
        int32_t fields[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            fields[i] = convert(f[i], parameter);
        }
        write_fields(bytes, fields, bits);
    }
}
