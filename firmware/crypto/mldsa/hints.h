/* The hints of a signature, between one bit for each coefficient and a list of positions. */
#pragma once

#include <stdbool.h>

#include "api.h"

typedef union {
    uint8_t bytes[MLDSA_K][32];
    uint32_t words[MLDSA_K][8];
} hint_bits;

/* In constant time. */
uint32_t hints_count(const hint_bits* hints);

/* Algorithm 20, for at most omega hints that are public. */
void hints_pack(uint8_t packed[MLDSA_OMEGA + MLDSA_K], const hint_bits* hints);

/* Algorithm 21. False if the list is malformed. */
bool hints_unpack(hint_bits* hints, const uint8_t packed[MLDSA_OMEGA + MLDSA_K]);
