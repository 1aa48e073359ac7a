/* NewHope1024 of round 2, with the domain separation of March 2020. NEWHOPE_CCA chooses the KEM. */
#pragma once

#include "crypto/common/kem.h"

enum {
    NEWHOPE_SEED_BYTES = 32,
    NEWHOPE_POLY_BYTES = 1024 / 8 * 14,
    NEWHOPE_CT_BYTES = NEWHOPE_POLY_BYTES + 1024 / 8 * 3,
    CRYPTO_PUBLICKEYBYTES = NEWHOPE_POLY_BYTES + NEWHOPE_SEED_BYTES,
    CRYPTO_BYTES = 32,
};

#ifdef NEWHOPE_CCA
#define CRYPTO_ALGNAME "NewHope1024-CCAKEM"
#define CRYPTO_SECRETKEYBYTES (NEWHOPE_POLY_BYTES + CRYPTO_PUBLICKEYBYTES + 2 * NEWHOPE_SEED_BYTES)
#define CRYPTO_CIPHERTEXTBYTES (NEWHOPE_CT_BYTES + NEWHOPE_SEED_BYTES)
#else
#define CRYPTO_ALGNAME "NewHope1024-CPAKEM"
#define CRYPTO_SECRETKEYBYTES NEWHOPE_POLY_BYTES
#define CRYPTO_CIPHERTEXTBYTES NEWHOPE_CT_BYTES
#endif

/* The public-key encryption. Each wipes its polynomials. */
void newhope_generate(uint8_t* pk, uint8_t* secret, const uint8_t rho_and_sigma[64]);
void newhope_encrypt(uint8_t* ct, const uint8_t* pk, const uint8_t* message, const uint8_t* coins);
void newhope_decrypt(uint8_t* message, const uint8_t* secret, const uint8_t* ct);
