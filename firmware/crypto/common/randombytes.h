#pragma once

#include <stddef.h>
#include <stdint.h>

/* As in NIST's API. Returns 0, or -1 and zeros if the entropy source fails. The bytes are marked
 * secret. */
int randombytes(uint8_t* output, size_t size);
