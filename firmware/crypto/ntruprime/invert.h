#pragma once

#include <stdbool.h>

#include "api.h"

/* Inverts reduced coefficients modulo x^p - x - 1 and a prime, in constant time, and says whether
 * there is an inverse. It overwrites all of poly.h's memory. */
bool invert(uint16_t values[PRIME_P], uint32_t modulus);
