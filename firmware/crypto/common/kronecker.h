/* Sums of products in Z[x] / (x^256 + 1) on the bignum block, by Kronecker substitution.
 * No time or address depends on a coefficient. */
#pragma once

#include <stdint.h>

enum { KS_N = 256 };

/* KS1 evaluates at 2^width. KS2 evaluates at +-2^(width / 2), with numbers half as long. */
typedef enum { KS1 = 1, KS2 = 2 } ks_variant;

/* The largest coefficient of a sum of `terms` products, from those of the factors. It is reached.
 */
#define KS_BOUND(terms, a, b) (1ULL * KS_N * (terms) * (a) * (b))

/* The least width with 2^(width - 1) > bound. */
#define KS_WIDTH(bound) (65 - __builtin_clzll(bound))

/* `width` is from 16 to 34 for KS1, and from 16 to 62 for KS2. */
void ks_begin(ks_variant variant, unsigned width);

/* Adds a b to the sum. Coefficients are signed, and below 2^23 in magnitude. The block is still
 * multiplying when this returns, and while the next call packs its factors. */
void ks_add_product(const int32_t a[KS_N], const int32_t b[KS_N]);

/* Takes the sum out, and starts a new one. `narrow` makes each coefficient fit a word; it may be
 * null for a width of up to 32. */
void ks_take_sum(int32_t sum[KS_N], int32_t (*narrow)(int64_t));

/* Wipes the block and our buffer. Gives 0, or the block's first error. */
int ks_end(void);
