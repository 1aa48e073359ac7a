/* What `hw` and `sw` do each in their own way. */
#pragma once

#include <stdbool.h>

#include "kummer.h"

/* Unwrap, 256 steps in the region `ladder`, and Wrap, for elements from 1 to p - 1.
 * Gives false if the point is off the surface, or the hardware fails. */
bool kummer_ladder(uint8_t result[KUMMER_POINT_BYTES], const uint8_t scalar[KUMMER_SCALAR_BYTES],
                   const uint8_t point[KUMMER_POINT_BYTES]);
