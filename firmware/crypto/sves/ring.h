/* Arithmetic in Z[x]/(x^N - 1), in constant time. */
#pragma once

#include "api.h"

enum { Q_BITS = 11 };

typedef int16_t polynomial[SVES_N];

/* The low `bits` bits of x, as a signed number. */
static inline int16_t centred(int32_t x, unsigned bits) {
    return (int16_t)((int32_t)((uint32_t)x << (32 - bits)) >> (32 - bits));
}

/* product = a b mod 2^16. No true coefficient may be larger than 170,000 in size, which allows 2 d
 * terms below q/2, or N terms below 2^6. `product` may be a or b. */
void ring_multiply(polynomial product, const polynomial a, const polynomial b);

/* Gives coefficients 0 and 1, and the mask for "there is no inverse". */
uint32_t ring_invert_mod_2(polynomial inverse, const polynomial a);
