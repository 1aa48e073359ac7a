/* NIST's API for signatures. A scheme's api.h includes this, and defines CRYPTO_ALGNAME,
 * CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES and CRYPTO_BYTES.
 * Each function returns 0, unless it refuses its input, or the entropy source or an accelerator
 * fails. Keys and signed messages are then zeros, and lengths 0. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int crypto_sign_keypair(uint8_t* pk, uint8_t* sk);
int crypto_sign(uint8_t* sm, size_t* smlen, const uint8_t* m, size_t mlen, const uint8_t* sk);
int crypto_sign_open(uint8_t* m, size_t* mlen, const uint8_t* sm, size_t smlen, const uint8_t* pk);
