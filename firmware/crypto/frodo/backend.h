/* What the KEM needs of an implementation. Matrices lie row by row, modulo 2^16, and `s` is always
 * a noise matrix of nbar rows by n. Each function returns 0, or an accelerator's error. */
#pragma once

#include <stddef.h>
#include <string.h>

#include "api.h"

/* The set's SHAKE of two strings, one after the other. */
int frodo_xof(void* output, size_t size, const void* first, size_t first_size, const void* second,
              size_t second_size);

/* Draws `count` values, a multiple of FRODO_SQUARE, from XOF(domain, seed). */
int frodo_sample(uint16_t* noise, size_t count, uint8_t domain, const uint8_t* seed);

/* product = A s^T */
int frodo_a_times_s(uint16_t product[FRODO_LONG], const uint8_t* seed_a, const uint16_t* s);

/* sum += s A */
int frodo_add_s_times_a(uint16_t sum[FRODO_LONG], const uint16_t* s, const uint8_t* seed_a);

/* product = b s^T, for b of nbar rows. */
int frodo_b_times_s(uint16_t product[FRODO_SQUARE], const uint16_t* b, const uint16_t* s);

/* sum += s b, for b of nbar columns. */
int frodo_add_s_times_b(uint16_t sum[FRODO_SQUARE], const uint16_t* s, const uint16_t* b);

/* Ends each operation of the KEM: no secret may stay in an accelerator. */
void frodo_finish(void);

/* What SHAKE128 takes to give one row of A. */
typedef struct {
    uint16_t row;
    uint8_t seed[FRODO_SEED_A_BYTES];
} frodo_row_seed;

static inline frodo_row_seed frodo_first_row(const uint8_t* seed_a) {
    frodo_row_seed first = {.row = 0};
    memcpy(first.seed, seed_a, sizeof first.seed);
    return first;
}
