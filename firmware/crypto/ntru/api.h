/* NTRU-HPS and NTRU-HRSS, as submitted to round 3. The build chooses the set by NTRU_N. */
#pragma once

#include "crypto/common/kem.h"

#if NTRU_N == 509
#define CRYPTO_ALGNAME "ntruhps2048509"
#define NTRU_LOG_Q 11
#elif NTRU_N == 677
#define CRYPTO_ALGNAME "ntruhps2048677"
#define NTRU_LOG_Q 11
#elif NTRU_N == 821
#define CRYPTO_ALGNAME "ntruhps4096821"
#define NTRU_LOG_Q 12
#elif NTRU_N == 701
#define CRYPTO_ALGNAME "ntruhrss701"
#define NTRU_LOG_Q 13
#else
#error "NTRU_N must be 509, 677, 821 or 701"
#endif

#define NTRU_HPS (NTRU_N != 701)
#define NTRU_TRIT_BYTES ((NTRU_N - 1 + 4) / 5)
#define NTRU_PRF_KEY_BYTES 32

#define CRYPTO_PUBLICKEYBYTES (((NTRU_N - 1) * NTRU_LOG_Q + 7) / 8)
#define CRYPTO_SECRETKEYBYTES (2 * NTRU_TRIT_BYTES + CRYPTO_PUBLICKEYBYTES + NTRU_PRF_KEY_BYTES)
#define CRYPTO_CIPHERTEXTBYTES CRYPTO_PUBLICKEYBYTES
#define CRYPTO_BYTES 32

#define POLY_DEGREE NTRU_N
#define POLY_MEMORY (6 * NTRU_N)
