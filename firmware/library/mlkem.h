/* FIPS 203 for MLKEM_SET, over the backend's slots. The numbers of its algorithms stand before the
 * functions. */
#pragma once

#include "library/mlkem_parameters.h"
#ifdef PQVP_CRYPTO_SOFTWARE
#include "library/sw/mlkem_coding.h"
#else
#include "library/hw/slots.h"
#endif

enum { K = MLKEM_K, ETA2 = 2, SEED_BYTES = 32, SS_BYTES = PQVP_MLKEM_SS_BYTES };

/* Where the parts of the keys and the ciphertext begin and end. */
enum {
    PK_RHO = K * POLY_BYTES(12),
    PK_BYTES = PK_RHO + SEED_BYTES,
    SK_PK = K * POLY_BYTES(12),
    SK_HASH = SK_PK + PK_BYTES,
    SK_Z = SK_HASH + SEED_BYTES,
    SK_BYTES = SK_Z + SEED_BYTES,
    CT_V = K * POLY_BYTES(MLKEM_DU),
    CT_BYTES = CT_V + POLY_BYTES(MLKEM_DV),
};

_Static_assert(PK_BYTES == MLKEM_BYTES(EK) && SK_BYTES == MLKEM_BYTES(DK) &&
                   CT_BYTES == MLKEM_BYTES(CT),
               "the sizes are those of pqvp/mlkem.h");

/* More than an operation uses. Decapsulation holds a ciphertext besides. */
enum { SECRET_STACK = 1408 };

/* The slots. The vector is s or y, transformed. */
enum { SUM, TERM, VECTOR };

/* A seed, with room for the indices that follow it. */
typedef struct {
    _Alignas(8) uint8_t bytes[SEED_BYTES + 2];
} indexed_seed;

static void sample_noise(slot result, indexed_seed* seed, unsigned nonce, unsigned eta) {
    seed->bytes[SEED_BYTES] = (uint8_t)nonce;
    poly_sample_binomial(result, seed->bytes, eta);
}

static void sample_vector(indexed_seed* seed) {
    for (unsigned i = 0; i < K; ++i) {
        sample_noise(VECTOR + i, seed, i, MLKEM_ETA1);
        poly_ntt(VECTOR + i, VECTOR + i);
    }
}

/* Makes SUM the inner product so far, with a times b as its term number j. */
static void accumulate(unsigned j, slot a, slot b) {
    if (j == 0) {
        poly_multiply(SUM, a, b);
    } else {
        poly_multiply_add(SUM, a, b, SUM);
    }
}

/* SUM = row i of the matrix, or of its transpose, times the vector. */
static void multiply_row(indexed_seed* rho, unsigned i, bool transposed) {
    for (unsigned j = 0; j < K; ++j) {
        rho->bytes[SEED_BYTES] = (uint8_t)(transposed ? i : j);
        rho->bytes[SEED_BYTES + 1] = (uint8_t)(transposed ? j : i);
        poly_sample_uniform(TERM, rho->bytes);
        accumulate(j, TERM, VECTOR + j);
    }
}

/* 13 */
static void generate(uint8_t* pk, uint8_t* sk, const uint8_t d[SEED_BYTES]) {
    indexed_seed rho;
    indexed_seed sigma;
    memcpy(sigma.bytes, d, SEED_BYTES);
    sigma.bytes[SEED_BYTES] = K;
    hash(PQVP_SHA3_512, rho.bytes, SEED_BYTES, sigma.bytes, SEED_BYTES + 1);
    hash_more(sigma.bytes, SEED_BYTES, NULL, 0);
    declassify(rho.bytes, SEED_BYTES); /* It is part of the public key. */
    memcpy(pk + PK_RHO, rho.bytes, SEED_BYTES);

    sample_vector(&sigma);
    for (unsigned i = 0; i < K; ++i) {
        multiply_row(&rho, i, false);
        sample_noise(TERM, &sigma, K + i, MLKEM_ETA1);
        poly_ntt(TERM, TERM);
        poly_add(SUM, SUM, TERM);
        poly_pack(pk + i * POLY_BYTES(12), SUM);
    }
    for (unsigned i = 0; i < K; ++i) {
        poly_pack(sk + i * POLY_BYTES(12), VECTOR + i);
    }
    wipe(&sigma, sizeof sigma);
}

/* 14 */
static void encrypt(uint8_t* ct, const uint8_t* pk, const uint8_t m[SEED_BYTES],
                    indexed_seed* coins) {
    indexed_seed rho;
    memcpy(rho.bytes, pk + PK_RHO, SEED_BYTES);

    sample_vector(coins);
    for (unsigned i = 0; i < K; ++i) {
        multiply_row(&rho, i, true);
        poly_inverse_ntt(SUM, SUM);
        sample_noise(TERM, coins, K + i, ETA2);
        poly_add(SUM, SUM, TERM);
        poly_compress(ct + i * POLY_BYTES(MLKEM_DU), SUM, MLKEM_DU);
    }

    for (unsigned j = 0; j < K; ++j) {
        poly_unpack(TERM, pk + j * POLY_BYTES(12));
        accumulate(j, TERM, VECTOR + j);
    }
    poly_inverse_ntt(SUM, SUM);
    sample_noise(TERM, coins, 2 * K, ETA2);
    poly_add(SUM, SUM, TERM);
    poly_decompress(TERM, m, 1);
    poly_add(SUM, SUM, TERM);
    poly_compress(ct + CT_V, SUM, MLKEM_DV);
}

/* 15 */
static void decrypt(uint8_t m[SEED_BYTES], const uint8_t* sk, const uint8_t* ct) {
    for (unsigned j = 0; j < K; ++j) {
        poly_decompress(TERM, ct + j * POLY_BYTES(MLKEM_DU), MLKEM_DU);
        poly_ntt(TERM, TERM);
        poly_unpack(VECTOR, sk + j * POLY_BYTES(12));
        accumulate(j, TERM, VECTOR);
    }
    poly_inverse_ntt(SUM, SUM);
    poly_decompress(TERM, ct + CT_V, MLKEM_DV);
    poly_subtract(SUM, TERM, SUM);
    poly_compress(m, SUM, 1);
}

/* 17, from m || H(pk) */
static void encapsulate(uint8_t* ct, uint8_t* ss, const uint8_t* pk,
                        const uint8_t m_and_hash[2 * SEED_BYTES]) {
    indexed_seed coins;
    hash(PQVP_SHA3_512, ss, SS_BYTES, m_and_hash, 2 * SEED_BYTES);
    hash_more(coins.bytes, SEED_BYTES, NULL, 0);
    encrypt(ct, pk, m_and_hash, &coins);
    wipe(&coins, sizeof coins);
}

OUT_OF_LINE bool passes_modulus_check(const uint8_t* pk) {
    _Alignas(8) uint8_t encoded[POLY_BYTES(12)];
    for (const uint8_t* t = pk; t != pk + PK_RHO; t += sizeof encoded) {
        poly_unpack(TERM, t);
        poly_pack(encoded, TERM);
        if (declassified(ct_differ(encoded, t, sizeof encoded))) { /* The key is public. */
            return false;
        }
    }
    return true;
}

static bool passes_hash_check(const uint8_t* sk) {
    _Alignas(8) uint8_t digest[SEED_BYTES];
    hash(PQVP_SHA3_256, digest, sizeof digest, sk + SK_PK, PK_BYTES);
    /* Both come from the public key. */
    return !declassified(ct_differ(digest, sk + SK_HASH, sizeof digest));
}

/* 16 */
OUT_OF_LINE int make_keys(uint8_t* pk, uint8_t* sk, const uint8_t d_and_z[2 * SEED_BYTES]) {
    generate(pk, sk, d_and_z);
    memcpy(sk + SK_PK, pk, PK_BYTES);
    hash(PQVP_SHA3_256, sk + SK_HASH, SEED_BYTES, pk, PK_BYTES);
    memcpy(sk + SK_Z, d_and_z + SEED_BYTES, SEED_BYTES);
    return 0;
}

/* 17, with room for the hash after m */
OUT_OF_LINE int encapsulate_to(uint8_t* ct, uint8_t* ss, const uint8_t* pk,
                               uint8_t m_and_hash[2 * SEED_BYTES]) {
    if (!passes_modulus_check(pk)) {
        return PQVP_ERROR_INPUT;
    }
    hash(PQVP_SHA3_256, m_and_hash + SEED_BYTES, SEED_BYTES, pk, PK_BYTES);
    encapsulate(ct, ss, pk, m_and_hash);
    return 0;
}

/* 18 */
OUT_OF_LINE int decapsulate(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    if (!passes_hash_check(sk)) {
        return PQVP_ERROR_INPUT;
    }
    struct {
        _Alignas(8) uint8_t m_and_hash[2 * SEED_BYTES];
        uint8_t rejection_key[SS_BYTES];
        uint8_t ct[CT_BYTES];
    } secrets;

    decrypt(secrets.m_and_hash, sk, ct);
    memcpy(secrets.m_and_hash + SEED_BYTES, sk + SK_HASH, SEED_BYTES);
    declassify(sk + SK_PK, PK_BYTES); /* It is the public key. */
    encapsulate(secrets.ct, ss, sk + SK_PK, secrets.m_and_hash);

    hash(PQVP_SHAKE256, NULL, 0, sk + SK_Z, SEED_BYTES);
    hash_more(secrets.rejection_key, SS_BYTES, ct, CT_BYTES);
    ct_copy_if(ct_differ(ct, secrets.ct, CT_BYTES), ss, secrets.rejection_key, SS_BYTES);
    wipe(&secrets, sizeof secrets);
    return 0;
}

static int outcome_of_keys(int status, uint8_t* ek, uint8_t* dk) {
    declassify(ek, PK_BYTES); /* It is published. */
    return wipe_if_failed(wipe_if_failed(status, ek, PK_BYTES), dk, SK_BYTES);
}

int MLKEM(keypair_from_seed)(uint8_t* ek, uint8_t* dk, const uint8_t seed[64]) {
    return outcome_of_keys(OPERATION(make_keys(ek, dk, seed), SECRET_STACK), ek, dk);
}

/* 19 */
int MLKEM(keypair)(uint8_t* ek, uint8_t* dk) {
    _Alignas(8) uint8_t seed[PQVP_MLKEM_SEED_BYTES];
    int status = pqvp_random(seed, sizeof seed);
    if (status == 0) {
        status = OPERATION(make_keys(ek, dk, seed), SECRET_STACK);
    }
    wipe(seed, sizeof seed);
    return outcome_of_keys(status, ek, dk);
}

/* 20 */
int MLKEM(encaps)(uint8_t* ct, uint8_t* ss, const uint8_t* ek) {
    _Alignas(8) uint8_t m_and_hash[2 * SEED_BYTES];
    int status = pqvp_random(m_and_hash, SEED_BYTES);
    if (status == 0) {
        status = OPERATION(encapsulate_to(ct, ss, ek, m_and_hash), SECRET_STACK);
    }
    wipe(m_and_hash, SEED_BYTES);
    declassify(ct, CT_BYTES); /* It is sent. */
    return wipe_if_failed(wipe_if_failed(status, ct, CT_BYTES), ss, SS_BYTES);
}

/* 21 */
int MLKEM(decaps)(uint8_t* ss, const uint8_t* ct, const uint8_t* dk) {
    const int status = OPERATION(decapsulate(ss, ct, dk), SECRET_STACK + CT_BYTES);
    return wipe_if_failed(status, ss, SS_BYTES);
}

int MLKEM(check_ek)(const uint8_t* ek, size_t size) {
    return size == PK_BYTES ? OPERATION(passes_modulus_check(ek) ? 0 : PQVP_ERROR_INPUT, 0)
                            : PQVP_ERROR_INPUT;
}

/* It reads only the public parts. */
int MLKEM(check_dk)(const uint8_t* dk, size_t size) {
    return size == SK_BYTES ? OPERATION(passes_hash_check(dk) ? 0 : PQVP_ERROR_INPUT, 0)
                            : PQVP_ERROR_INPUT;
}
