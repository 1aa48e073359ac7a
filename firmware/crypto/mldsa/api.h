/* ML-DSA (FIPS 204). The build chooses the set by MLDSA_K and MLDSA_L, the size of the matrix.
 * crypto_sign() is hedged, with an empty context. */
#pragma once

#include "crypto/common/sign.h"

#if MLDSA_K == 4 && MLDSA_L == 4
#define CRYPTO_ALGNAME "ML-DSA-44"
enum { MLDSA_ETA = 2, MLDSA_TAU = 39, MLDSA_LAMBDA = 128, MLDSA_OMEGA = 80 };
enum { MLDSA_Z_BITS = 18, MLDSA_W1_BITS = 6 };
#elif MLDSA_K == 6 && MLDSA_L == 5
#define CRYPTO_ALGNAME "ML-DSA-65"
enum { MLDSA_ETA = 4, MLDSA_TAU = 49, MLDSA_LAMBDA = 192, MLDSA_OMEGA = 55 };
enum { MLDSA_Z_BITS = 20, MLDSA_W1_BITS = 4 };
#elif MLDSA_K == 8 && MLDSA_L == 7
#define CRYPTO_ALGNAME "ML-DSA-87"
enum { MLDSA_ETA = 2, MLDSA_TAU = 60, MLDSA_LAMBDA = 256, MLDSA_OMEGA = 75 };
enum { MLDSA_Z_BITS = 20, MLDSA_W1_BITS = 4 };
#else
#error "MLDSA_K and MLDSA_L must be 4 and 4, 6 and 5, or 8 and 7"
#endif

enum {
    MLDSA_GAMMA1 = 1 << (MLDSA_Z_BITS - 1),
    MLDSA_GAMMA2 = (8380417 - 1) / (MLDSA_W1_BITS == 4 ? 32 : 88),
    MLDSA_S_BITS = MLDSA_ETA == 2 ? 3 : 4,
    MLDSA_T1_BITS = 10,
    MLDSA_T0_BITS = 13,

    MLDSA_RND_BYTES = 32,
    MLDSA_MU_BYTES = 64,
    MLDSA_MAX_CONTEXT_BYTES = 255,

    CRYPTO_PUBLICKEYBYTES = 32 + 32 * MLDSA_K * MLDSA_T1_BITS,
    CRYPTO_SECRETKEYBYTES =
        128 + 32 * ((MLDSA_K + MLDSA_L) * MLDSA_S_BITS + MLDSA_K * MLDSA_T0_BITS),
    CRYPTO_BYTES = MLDSA_LAMBDA / 4 + 32 * MLDSA_L * MLDSA_Z_BITS + MLDSA_OMEGA + MLDSA_K,
};

typedef enum {
    MLDSA_PURE,      /* The message, with a context: Algorithms 2 and 3. */
    MLDSA_FORMATTED, /* M' of Algorithms 7 and 8, which is also the way to HashML-DSA. */
    MLDSA_MU,        /* The message representative, computed elsewhere. */
} mldsa_form;

typedef struct {
    mldsa_form form;
    const uint8_t* data;
    size_t size;
    const uint8_t* context;
    size_t context_size;
} mldsa_message;

/* A signature has CRYPTO_BYTES. Each gives 0, or an error and zeros: for a context that is too
 * long, or if the entropy source or an accelerator fails. */
int mldsa_sign_hedged(uint8_t* signature, const mldsa_message* message, const uint8_t* sk);
int mldsa_sign_deterministic(uint8_t* signature, const mldsa_message* message, const uint8_t* sk);
int mldsa_sign_with(uint8_t* signature, const mldsa_message* message, const uint8_t* sk,
                    const uint8_t rnd[MLDSA_RND_BYTES]);

/* 0 if the signature is valid. */
int mldsa_verify(const uint8_t* signature, size_t size, const mldsa_message* message,
                 const uint8_t* pk);
