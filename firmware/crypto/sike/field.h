/* F_p and F_p² = F_p(i), in Montgomery form and in constant time. Every element is below p.
 * A result may be one of the operands. */
#pragma once

#include <stdbool.h>

#include "api.h"

enum { FP_WORDS = SIKE_BITS / 32 + 1 };

typedef struct {
    uint32_t word[FP_WORDS];
} fp;

typedef struct {
    fp re, im;
} fp2;

extern fp2 fp2_one;

/* Derives the constants. Call it before anything else here. */
void field_init(void);

/* Takes any bytes, and says whether both parts were below p. */
bool fp2_decode(fp2* result, const uint8_t* bytes);
void fp2_encode(uint8_t* bytes, const fp2* a);

bool fp2_is_zero(const fp2* a);
void fp2_swap_if(uint32_t mask, fp2* a, fp2* b);

void fp2_add(fp2* result, const fp2* a, const fp2* b);
void fp2_sub(fp2* result, const fp2* a, const fp2* b);
void fp2_mul(fp2* result, const fp2* a, const fp2* b);
void fp2_square(fp2* result, const fp2* a);

/* The inverse of zero is zero. */
void fp2_invert(fp2* result, const fp2* a);

static inline void fp2_double(fp2* result, const fp2* a) {
    fp2_add(result, a, a);
}
