/* Kyber with q = 7681. The build chooses the rank by KYBER_K; the scheme of round 1, whose matrix
 * and secret key are transformed, by KYBER_ROUND1; and products on the co-processor by KYBER_KS. */
#pragma once

#include "crypto/common/kem.h"

#define KYBER_QUOTE(x) #x
#define KYBER_NAME(k) "Kyber (q = 7681, k = " KYBER_QUOTE(k) ")"
#define CRYPTO_ALGNAME KYBER_NAME(KYBER_K)

enum {
    KYBER_SEED_BYTES = 32,
    KYBER_SECRET_BYTES = KYBER_K * 32 * 13,
    CRYPTO_PUBLICKEYBYTES = KYBER_K * 32 * 11 + KYBER_SEED_BYTES,
    CRYPTO_SECRETKEYBYTES = KYBER_SECRET_BYTES + CRYPTO_PUBLICKEYBYTES + 2 * KYBER_SEED_BYTES,
    CRYPTO_CIPHERTEXTBYTES = KYBER_K * 32 * 11 + 32 * 3,
    CRYPTO_BYTES = 32,
};

/* The public-key encryption. Messages, seeds and coins have 32 bytes. */
void kyber_begin(void);
void kyber_generate(uint8_t* pk, uint8_t* secret, const uint8_t* seed);
void kyber_encrypt(uint8_t* ct, const uint8_t* pk, const uint8_t* message, const uint8_t* coins);
void kyber_decrypt(uint8_t* message, const uint8_t* secret, const uint8_t* ct);

/* Wipes memory and blocks. Gives 0, or an error if a block has failed since kyber_begin(). */
int kyber_end(void);
