/* Saber, as submitted to round 3. The build chooses the set by SABER_L, the rank of the module. */
#pragma once

#include "crypto/common/kem.h"

#if SABER_L == 2
#define CRYPTO_ALGNAME "LightSaber"
#define SABER_MU 10
#define SABER_ET 3
#elif SABER_L == 3
#define CRYPTO_ALGNAME "Saber"
#define SABER_MU 8
#define SABER_ET 4
#elif SABER_L == 4
#define CRYPTO_ALGNAME "FireSaber"
#define SABER_MU 6
#define SABER_ET 6
#else
#error "SABER_L must be 2, 3 or 4"
#endif

#define SABER_N 256
#define SABER_EQ 13
#define SABER_EP 10

/* The constants that turn the shifts into roundings. */
#define SABER_H1 (1 << (SABER_EQ - SABER_EP - 1))
#define SABER_H2 ((1 << (SABER_EP - 2)) - (1 << (SABER_EP - SABER_ET - 1)) + SABER_H1)

#define SABER_SEED_BYTES 32 /* Also of a message, a key and a hash. */
#define SABER_POLY_BYTES(width) (SABER_N * (width) / 8)
#define SABER_VECTOR_BYTES(width) (SABER_L * SABER_POLY_BYTES(width))

#define CRYPTO_PUBLICKEYBYTES (SABER_VECTOR_BYTES(SABER_EP) + SABER_SEED_BYTES)
#define CRYPTO_SECRETKEYBYTES \
    (SABER_VECTOR_BYTES(SABER_EQ) + CRYPTO_PUBLICKEYBYTES + 2 * SABER_SEED_BYTES)
#define CRYPTO_CIPHERTEXTBYTES (SABER_VECTOR_BYTES(SABER_EP) + SABER_POLY_BYTES(SABER_ET))
#define CRYPTO_BYTES 32
