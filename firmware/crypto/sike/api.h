/* Uncompressed SIKE, as submitted to round 2. The build gives SIKE_BITS of the prime
 * 2^SIKE_E2 * 3^SIKE_E3 - 1, and SIKE_BITS3 of a secret key.
 *
 * SIKE was broken in 2022. It is here as a workload for big-field hardware, and protects nothing.
 */
#pragma once

#include "crypto/common/kem.h"

#if SIKE_BITS == 434
#define CRYPTO_ALGNAME "SIKEp434"
#define CRYPTO_BYTES 16
#elif SIKE_BITS == 503
#define CRYPTO_ALGNAME "SIKEp503"
#define CRYPTO_BYTES 24
#elif SIKE_BITS == 610
#define CRYPTO_ALGNAME "SIKEp610"
#define CRYPTO_BYTES 24
#elif SIKE_BITS == 751
#define CRYPTO_ALGNAME "SIKEp751"
#define CRYPTO_BYTES 32
#else
#error "SIKE_BITS must be 434, 503, 610 or 751"
#endif

#define SIKE_ELEMENT_BYTES ((SIKE_BITS + 7) / 8)
#define SIKE_J_BYTES (2 * SIKE_ELEMENT_BYTES)
#define SIKE_SCALAR2_BYTES ((SIKE_E2 + 7) / 8)
#define SIKE_SCALAR3_BYTES ((SIKE_BITS3 + 7) / 8)

#define CRYPTO_PUBLICKEYBYTES (6 * SIKE_ELEMENT_BYTES)
#define CRYPTO_SECRETKEYBYTES (CRYPTO_BYTES + SIKE_SCALAR3_BYTES + CRYPTO_PUBLICKEYBYTES)
#define CRYPTO_CIPHERTEXTBYTES (CRYPTO_PUBLICKEYBYTES + CRYPTO_BYTES)
