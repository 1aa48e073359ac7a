/* ML-KEM (FIPS 203). The build chooses the set by MLKEM_K, the rank of the module.
 * Encapsulation and decapsulation check their key, and refuse a bad one. */
#pragma once

#include <stddef.h>

#include "crypto/common/kem.h"

#if MLKEM_K == 2
#define CRYPTO_ALGNAME "ML-KEM-512"
enum { MLKEM_ETA1 = 3, MLKEM_DU = 10, MLKEM_DV = 4 };
#elif MLKEM_K == 3
#define CRYPTO_ALGNAME "ML-KEM-768"
enum { MLKEM_ETA1 = 2, MLKEM_DU = 10, MLKEM_DV = 4 };
#elif MLKEM_K == 4
#define CRYPTO_ALGNAME "ML-KEM-1024"
enum { MLKEM_ETA1 = 2, MLKEM_DU = 11, MLKEM_DV = 5 };
#else
#error "MLKEM_K must be 2, 3 or 4"
#endif

enum {
    CRYPTO_PUBLICKEYBYTES = 384 * MLKEM_K + 32,
    CRYPTO_SECRETKEYBYTES = 768 * MLKEM_K + 96,
    CRYPTO_CIPHERTEXTBYTES = 32 * (MLKEM_DU * MLKEM_K + MLKEM_DV),
    CRYPTO_BYTES = 32,
};

/* The input checks of sections 7.2 and 7.3, for a key as it was received. 0 if it passes. */
int mlkem_check_public_key(const uint8_t* pk, size_t size);
int mlkem_check_secret_key(const uint8_t* sk, size_t size);
