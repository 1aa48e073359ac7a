#pragma once

#include <stdint.h>

/* The permutation of FIPS 202, in software. Lane (x, y) is at x + 5 y. */
void keccak_f1600(uint64_t lanes[25]);
