/* Scalar multiplication and Diffie-Hellman on the Kummer surface of the Gaudry-Schost curve.
 * It is no post-quantum scheme. A point is wrapped: x/y, x/z and x/t modulo 2^127 - 1. */
#pragma once

#include <stdint.h>

enum { KUMMER_ELEMENT_BYTES = 16, KUMMER_POINT_BYTES = 48, KUMMER_SCALAR_BYTES = 32 };

/* These give 0, or refuse with -1 and a result of zeros: if an element of the point is 0 or not
 * below p, if the point is off the surface, if the result has no wrapped form, or if the entropy
 * source or the accelerator fails. */
int kummer_scalarmult(uint8_t result[KUMMER_POINT_BYTES], const uint8_t scalar[KUMMER_SCALAR_BYTES],
                      const uint8_t point[KUMMER_POINT_BYTES]);

int kummer_keypair(uint8_t public_key[KUMMER_POINT_BYTES], uint8_t secret[KUMMER_SCALAR_BYTES]);

/* The shared secret is a point. Hash it before use. */
static inline int kummer_agree(uint8_t shared[KUMMER_POINT_BYTES],
                               const uint8_t secret[KUMMER_SCALAR_BYTES],
                               const uint8_t peer[KUMMER_POINT_BYTES]) {
    return kummer_scalarmult(shared, secret, peer);
}
