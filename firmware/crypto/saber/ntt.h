/* Products in Z[x]/(x^256 + 1), by a transform modulo a prime so large that no sum of products
 * wraps: a coefficient is at most 256 * 2^13 * l * mu/2 <= 25,165,824 in size. */
#pragma once

#include "api.h"

typedef struct {
    int32_t values[SABER_N];
} spectrum;

/* Takes coefficients of at most 2^13 in size. */
void ntt_forward(spectrum* result, const int16_t coefficients[SABER_N]);

/* Gives the sum of a[i] * b[i] over SABER_L terms, modulo 2^16. */
void ntt_inner_product(uint16_t result[SABER_N], const spectrum* a, const spectrum* b);
