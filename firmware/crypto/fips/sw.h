/* Shared by the parts of the software backend. A slot holds any representatives modulo q, of a
 * magnitude below 32 q. */
#pragma once

#include "crypto/fips/backend.h"

extern int32_t poly_slots[POLY_SLOTS][POLY_N];

#define ALWAYS_INLINE static inline __attribute__((always_inline))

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

/* Eight fields fill `bits` whole bytes. With a constant width, these unroll to plain shifts. */
ALWAYS_INLINE void read_fields(int32_t fields[8], const uint8_t* bytes, unsigned bits) {
    uint32_t window = 0;
    unsigned held = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
#pragma GCC unroll 3
        for (; held < bits; held += 8) {
            window |= (uint32_t)*bytes++ << held;
        }
        fields[i] = (int32_t)(window & ((1U << bits) - 1));
        window >>= bits;
        held -= bits;
    }
}

ALWAYS_INLINE void write_fields(uint8_t* bytes, const int32_t fields[8], unsigned bits) {
    uint32_t window = 0;
    unsigned held = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
        window |= ((uint32_t)fields[i] & ((1U << bits) - 1)) << held;
#pragma GCC unroll 3
        for (held += bits; held >= 8; held -= 8) {
            *bytes++ = (uint8_t)window;
            window >>= 8;
        }
    }
}

/* Turns a field into a coefficient, or a coefficient into a field. */
typedef int32_t conversion(int32_t value, int32_t parameter);

ALWAYS_INLINE void unpack_with(conversion* convert, int32_t parameter, slot result,
                               const uint8_t* bytes, unsigned bits) {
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
    for (const int32_t* f = poly_slots[a]; f != poly_slots[a] + POLY_N; f += 8, bytes += bits) {
        int32_t fields[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            fields[i] = convert(f[i], parameter);
        }
        write_fields(bytes, fields, bits);
    }
}
