/* The library's parameter sets, as tables. */
#pragma once

#include "pqvp/crypto.h"

typedef struct {
    size_t ek_size, dk_size, ct_size;
    __typeof__(pqvp_mlkem512_keypair)* keypair;
    __typeof__(pqvp_mlkem512_keypair_from_seed)* keypair_from_seed;
    __typeof__(pqvp_mlkem512_encaps)* encaps;
    __typeof__(pqvp_mlkem512_decaps)* decaps;
} kem_set;

typedef struct {
    size_t pk_size, sk_size, sig_size;
    __typeof__(pqvp_mldsa44_keypair)* keypair;
    __typeof__(pqvp_mldsa44_keypair_from_seed)* keypair_from_seed;
    __typeof__(pqvp_mldsa44_sign)* sign;
    __typeof__(pqvp_mldsa44_sign_deterministic)* sign_deterministic;
    __typeof__(pqvp_mldsa44_verify)* verify;
    __typeof__(pqvp_mldsa44_check_sk)* check_sk;
} dsa_set;

#define KEM_SET(n)                                                                              \
    {                                                                                           \
        PQVP_MLKEM##n##_EK_BYTES, PQVP_MLKEM##n##_DK_BYTES, PQVP_MLKEM##n##_CT_BYTES,           \
            pqvp_mlkem##n##_keypair, pqvp_mlkem##n##_keypair_from_seed, pqvp_mlkem##n##_encaps, \
            pqvp_mlkem##n##_decaps                                                              \
    }
#define DSA_SET(n)                                                                               \
    {                                                                                            \
        PQVP_MLDSA##n##_PK_BYTES, PQVP_MLDSA##n##_SK_BYTES, PQVP_MLDSA##n##_SIG_BYTES,           \
            pqvp_mldsa##n##_keypair, pqvp_mldsa##n##_keypair_from_seed, pqvp_mldsa##n##_sign,    \
            pqvp_mldsa##n##_sign_deterministic, pqvp_mldsa##n##_verify, pqvp_mldsa##n##_check_sk \
    }

enum { SETS = 3 };

static const kem_set kem_sets[SETS] = {KEM_SET(512), KEM_SET(768), KEM_SET(1024)};
static const dsa_set dsa_sets[SETS] = {DSA_SET(44), DSA_SET(65), DSA_SET(87)};
