/* Table 1 of FIPS 204, for MLDSA_SET. */
#pragma once

#include "pqvp/mldsa.h"

#if MLDSA_SET == 44
#define MLDSA(name) pqvp_mldsa44_##name
#define MLDSA_BYTES(field) PQVP_MLDSA44_##field##_BYTES
#define MLDSA_NAME "ML-DSA-44"
enum { MLDSA_K = 4, MLDSA_L = 4, MLDSA_ETA = 2, MLDSA_TAU = 39, MLDSA_LAMBDA = 128 };
enum { MLDSA_OMEGA = 80, MLDSA_Z_BITS = 18, MLDSA_W1_BITS = 6 };
#elif MLDSA_SET == 65
#define MLDSA(name) pqvp_mldsa65_##name
#define MLDSA_BYTES(field) PQVP_MLDSA65_##field##_BYTES
#define MLDSA_NAME "ML-DSA-65"
enum { MLDSA_K = 6, MLDSA_L = 5, MLDSA_ETA = 4, MLDSA_TAU = 49, MLDSA_LAMBDA = 192 };
enum { MLDSA_OMEGA = 55, MLDSA_Z_BITS = 20, MLDSA_W1_BITS = 4 };
#elif MLDSA_SET == 87
#define MLDSA(name) pqvp_mldsa87_##name
#define MLDSA_BYTES(field) PQVP_MLDSA87_##field##_BYTES
#define MLDSA_NAME "ML-DSA-87"
enum { MLDSA_K = 8, MLDSA_L = 7, MLDSA_ETA = 2, MLDSA_TAU = 60, MLDSA_LAMBDA = 256 };
enum { MLDSA_OMEGA = 75, MLDSA_Z_BITS = 20, MLDSA_W1_BITS = 4 };
#else
#error "MLDSA_SET must be 44, 65 or 87"
#endif

enum {
    MLDSA_GAMMA1 = 1 << (MLDSA_Z_BITS - 1),
    MLDSA_GAMMA2 = (8380417 - 1) / (MLDSA_W1_BITS == 4 ? 32 : 88),
    MLDSA_S_BITS = MLDSA_ETA == 2 ? 3 : 4,
    MLDSA_T1_BITS = 10,
    MLDSA_T0_BITS = 13,
};
