/* Bernstein and Yang's constant-time division steps, on polynomials modulo an odd q below 2^15. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Two polynomials with reduced coefficients. A step may swap them, and then takes a multiple of
 * `upper` from one of `lower`. */
typedef struct {
    uint16_t* upper;
    uint16_t* lower;
} divstep_pair;

typedef struct {
    uint32_t modulus;
    int32_t delta;

    /* f and g, of `length` coefficients. Each step divides g by x, by moving its pointer up, so it
     * needs as many zeros above it. Only the terms that later steps look at stay right. */
    divstep_pair fg;
    size_t length;

    /* Pairs that start as constants and follow the same steps, modulo x^length. Each step
     * multiplies `upper` by x, by moving its pointer down, so it needs as many zeros below it. */
    divstep_pair followers[2];
    size_t follower_count;
} divsteps;

void divsteps_run(divsteps* state, size_t steps);

/* to[i] = from[-i] / divisor, for a prime modulus. */
void divide_reversed(uint16_t* to, const uint16_t* from, size_t count, uint32_t divisor,
                     uint32_t modulus);
