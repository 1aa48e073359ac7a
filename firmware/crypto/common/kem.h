/* NIST's API for key encapsulation. A scheme's api.h includes this, and defines CRYPTO_ALGNAME,
 * CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES, CRYPTO_CIPHERTEXTBYTES and CRYPTO_BYTES.
 * Each function returns 0, unless it refuses its input, or the entropy source or an accelerator
 * fails. Its outputs are then zeros. */
#pragma once

#include <stdint.h>

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk);
int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk);
int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk);
