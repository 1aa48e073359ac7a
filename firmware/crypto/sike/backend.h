/* What `hw` and `sw` do each in their own way. All of it lies between sike_begin() and sike_end(),
 * and takes a time that depends on no scalar. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "api.h"

/* The degree of the isogenies is a power of this. */
typedef enum { SIDE_2, SIDE_3 } sike_side;

/* x(P), x(Q) and x(Q - P) of each side, encoded like a public key. */
extern const uint8_t sike_bases[2][CRYPTO_PUBLICKEYBYTES];

void sike_begin(void);

/* Wipes what the backend holds. Gives false if the hardware failed. */
bool sike_end(void);

void sike_shake256(void* output, size_t output_size, const void* message, size_t size);

/* A scalar has SIKE_E2 or SIKE_BITS3 bits, and the rest of its last byte is clear. */
void sike_public_key(sike_side side, uint8_t* key, const uint8_t* scalar);

/* Takes any bytes as a key. For one that is not sound, `j` means nothing. */
void sike_shared_secret(sike_side side, uint8_t* j, const uint8_t* scalar, const uint8_t* key);

/* The rule for a key to encapsulate to: its coordinates are below p, its curve is smooth,
 * [2^(e2 - 1)]Q is (0, 0), and [2^(e2 - 1)]P is another point of order 2. */
bool sike_key_is_sound(const uint8_t* key);
