/* Table 2 of FIPS 203, for MLKEM_SET. */
#pragma once

#include "pqvp/mlkem.h"

#if MLKEM_SET == 512
#define MLKEM(name) pqvp_mlkem512_##name
#define MLKEM_BYTES(field) PQVP_MLKEM512_##field##_BYTES
#define MLKEM_NAME "ML-KEM-512"
enum { MLKEM_K = 2, MLKEM_ETA1 = 3, MLKEM_DU = 10, MLKEM_DV = 4 };
#elif MLKEM_SET == 768
#define MLKEM(name) pqvp_mlkem768_##name
#define MLKEM_BYTES(field) PQVP_MLKEM768_##field##_BYTES
#define MLKEM_NAME "ML-KEM-768"
enum { MLKEM_K = 3, MLKEM_ETA1 = 2, MLKEM_DU = 10, MLKEM_DV = 4 };
#elif MLKEM_SET == 1024
#define MLKEM(name) pqvp_mlkem1024_##name
#define MLKEM_BYTES(field) PQVP_MLKEM1024_##field##_BYTES
#define MLKEM_NAME "ML-KEM-1024"
enum { MLKEM_K = 4, MLKEM_ETA1 = 2, MLKEM_DU = 11, MLKEM_DV = 5 };
#else
#error "MLKEM_SET must be 512, 768 or 1024"
#endif
