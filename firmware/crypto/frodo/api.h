/* FrodoKEM with SHAKE, as submitted to round 3. The build chooses the set by FRODO_N. */
#pragma once

#include "crypto/common/kem.h"

#if FRODO_N == 640
#define CRYPTO_ALGNAME "FrodoKEM-640-SHAKE"
#define FRODO_D 15
#define FRODO_B 2
#elif FRODO_N == 976
#define CRYPTO_ALGNAME "FrodoKEM-976-SHAKE"
#define FRODO_D 16
#define FRODO_B 3
#elif FRODO_N == 1344
#define CRYPTO_ALGNAME "FrodoKEM-1344-SHAKE"
#define FRODO_D 16
#define FRODO_B 4
#else
#error "FRODO_N must be 640, 976 or 1344"
#endif

#define FRODO_NBAR 8
#define FRODO_SEED_A_BYTES 16

/* The entries of an n by nbar matrix, and of an nbar by nbar one. */
#define FRODO_LONG (FRODO_N * FRODO_NBAR)
#define FRODO_SQUARE (FRODO_NBAR * FRODO_NBAR)
#define FRODO_PACKED_BYTES(entries) ((entries)*FRODO_D / 8)

#define CRYPTO_BYTES (FRODO_SQUARE * FRODO_B / 8) /* Also of a message, a seed and a hash. */
#define CRYPTO_PUBLICKEYBYTES (FRODO_SEED_A_BYTES + FRODO_PACKED_BYTES(FRODO_LONG))
#define CRYPTO_SECRETKEYBYTES (2 * CRYPTO_BYTES + CRYPTO_PUBLICKEYBYTES + 2 * FRODO_LONG)
#define CRYPTO_CIPHERTEXTBYTES FRODO_PACKED_BYTES(FRODO_LONG + FRODO_SQUARE)
