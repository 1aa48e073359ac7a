#include "divsteps.h"

#include "crypto/common/constant_time.h"

/* 1 / q modulo 2^32. q is its own inverse to three bits, and each step doubles them. */
static uint32_t word_inverse(uint32_t q) {
    uint32_t inverse = q;
    for (int i = 0; i < 4; ++i) {
        inverse *= 2 - q * inverse;
    }
    return inverse;
}

/* From x / q modulo 2^32, gives -x / 2^32 modulo q. Scaling both sides of a step does no harm. */
static uint32_t montgomery(uint32_t x_over_q, uint32_t q) {
    return (uint32_t)((uint64_t)x_over_q * q >> 32);
}

typedef struct {
    uint32_t swaps;
    uint32_t upper_factor; /* Both are divided by q, for montgomery(). */
    uint32_t lower_factor;
    uint32_t q;
} step;

static void apply(step by, divstep_pair pair, size_t count) {
#pragma GCC unroll 2
    for (size_t i = 0; i < count; ++i) {
        const uint32_t swapped = by.swaps & (uint32_t)(pair.upper[i] ^ pair.lower[i]);
        const uint32_t upper = pair.upper[i] ^ swapped;
        const uint32_t lower = pair.lower[i] ^ swapped;
        pair.upper[i] = (uint16_t)upper;
        pair.lower[i] =
            (uint16_t)montgomery(upper * by.upper_factor + lower * by.lower_factor, by.q);
    }
}

void divsteps_run(divsteps* state, size_t steps) {
    const uint32_t q = state->modulus;
    const uint32_t inverse = word_inverse(q);
    const size_t length = state->length;
    for (size_t done = 0; done < steps; ++done) {
        const uint32_t f0 = state->fg.upper[0];
        const uint32_t g0 = state->fg.lower[0];
        const uint32_t swaps = ct_mask_nonzero(g0) & (uint32_t)(-state->delta >> 31);
        const step by = {swaps, (q - ct_select(swaps, f0, g0)) * inverse,
                         ct_select(swaps, g0, f0) * inverse, q};
        state->delta = 1 + (int32_t)(((uint32_t)state->delta ^ swaps) - swaps);

        apply(by, state->fg, steps - done < length ? steps - done : length);
        ++state->fg.lower;
        for (size_t i = 0; i < state->follower_count; ++i) {
            apply(by, state->followers[i], done < length ? done + 1 : length);
            --state->followers[i].upper;
        }
    }
}

void divide_reversed(uint16_t* to, const uint16_t* from, size_t count, uint32_t divisor,
                     uint32_t modulus) {
    /* With R = -2^32, each product is divided by R. So power = (divisor / R)^(q - 2) * R, which is
     * R^2 / divisor, and two more products take that to from / divisor. */
    const uint32_t q = modulus;
    const uint32_t inverse = word_inverse(q);
    uint32_t power = divisor;
    for (uint32_t exponent = 1; exponent < q - 2; ++exponent) {
        power = montgomery(power * divisor * inverse, q);
    }
    const uint32_t factor = montgomery(power * inverse, q) * inverse;
    for (size_t i = 0; i < count; ++i) {
        to[i] = (uint16_t)montgomery(*from-- * factor, q);
    }
}
