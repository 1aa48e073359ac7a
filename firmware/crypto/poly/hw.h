/* poly.h on the accelerators. */
#pragma once

#include "drivers/polymul.h"

#define poly_load polymul_load
#define poly_store polymul_store
#define poly_combine polymul_combine
#define poly_spread polymul_spread
#define poly_fill polymul_fill
#define poly_multiply polymul_multiply
#define poly_scatter polymul_scatter

static inline bool poly_has_failed(void) {
    return polymul_has_failed() || poly_error != ACCEL_OK;
}

/* The one coefficient at `to` becomes minus the sum of `count` others, at least two. */
POLYMUL_INLINE void poly_negated_sum(polymul_address to, polymul_address from, uint32_t count,
                                     uint32_t modulus, polymul_address scratch) {
    polymul_fill(scratch, count, (uint16_t)(modulus - 1));
    polymul_multiply(to, (polymul_product){POLYMUL_RING_CYCLIC, count, 1, from, scratch}, 1,
                     POLYMUL_MAP(modulus));
}
