/* What NTRU, NTRU Prime and Round5 are written against. The build's POLY_HW chooses whether the
 * accelerators or the CPU do the work. Either way, times depend on lengths alone.
 *
 * Polynomials live at addresses in a memory of POLY_MEMORY coefficients, and have at most
 * POLY_DEGREE; a scheme's api.h sets both. poly_load, poly_store, poly_combine, poly_spread,
 * poly_fill, poly_multiply and poly_scatter mean what they do in drivers/polymul.h.
 * Errors are collected until poly_finish(). */
#pragma once

#include "api.h"
#include "crypto/common/randombytes.h"
#include "drivers/keccak.h"
#include "drivers/polymul.h"

typedef polymul_address poly;

/* The first error since poly_finish(), apart from those that polymul's driver keeps. */
extern accel_status poly_error;

static inline void poly_note(accel_status status) {
    if (poly_error == ACCEL_OK) {
        poly_error = status;
    }
}

static inline int poly_take_error(void) {
    const accel_status status = poly_error;
    poly_error = ACCEL_OK;
    return (int)status;
}

static inline void poly_draw(uint8_t* output, size_t size) {
    poly_note((accel_status)randombytes(output, size));
}

#if POLY_HW
#include "crypto/poly/hw.h"
#else
#include "crypto/poly/sw.h"
#endif

/* Reduces n coefficients by 1 + x + ... + x^(n-1). */
POLYMUL_INLINE void poly_reduce_by_phi(poly a, uint32_t n, uint32_t modulus) {
    poly_spread(a, a + n - 1, n, POLYMUL_MAP(modulus, .scale = -1, .add = true, .addend = a));
}

/* NTRU's Fixed_Type and NTRU Prime's Short. Both give two-bit digits. */
void poly_sample_fixed(uint8_t* digits, const uint8_t* coins, uint32_t count, uint32_t weight);
void poly_sample_short(uint8_t* digits, const uint32_t* words, uint32_t count, uint32_t weight);

/* One sponge: it begins with a first part of the message, may absorb more, and is squeezed once. */
void hash_begin(keccak_mode mode, const void* data, size_t size);
void hash_absorb(const void* data, size_t size);
void hash_end(void* output, size_t output_size, const void* data, size_t size);

/* Ends an operation of the KEM: wipes all that has held a secret, and gives the first error. */
int poly_finish(void);
