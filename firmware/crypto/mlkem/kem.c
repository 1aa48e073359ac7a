/* FIPS 203 over the backend's slots. The numbers of its algorithms stand before the functions. */
#include "api.h"
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"
#include "crypto/fips/backend.h"

enum { K = MLKEM_K, ETA2 = 2, SEED_BYTES = 32, REFUSED = -1 };

/* Where the parts of the keys and the ciphertext begin. */
enum {
    PK_RHO = K * POLY_BYTES(12),
    SK_PK = K * POLY_BYTES(12),
    SK_HASH = SK_PK + CRYPTO_PUBLICKEYBYTES,
    SK_Z = SK_HASH + SEED_BYTES,
    CT_V = K * POLY_BYTES(MLKEM_DU),
};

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
    hash(HASH_SHA3_512, rho.bytes, SEED_BYTES, sigma.bytes, SEED_BYTES + 1);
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
    hash(HASH_SHA3_512, ss, CRYPTO_BYTES, m_and_hash, 2 * SEED_BYTES);
    hash_more(coins.bytes, SEED_BYTES, NULL, 0);
    encrypt(ct, pk, m_and_hash, &coins);
    wipe(&coins, sizeof coins);
}

static bool passes_modulus_check(const uint8_t* pk) {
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
    hash(HASH_SHA3_256, digest, sizeof digest, sk + SK_PK, CRYPTO_PUBLICKEYBYTES);
    /* Both come from the public key. */
    return !declassified(ct_differ(digest, sk + SK_HASH, sizeof digest));
}

static int finish(bool accepted) {
    const int failure = backend_end();
    return failure != 0 || accepted ? failure : REFUSED;
}

int mlkem_check_public_key(const uint8_t* pk, size_t size) {
    backend_begin();
    return finish(size == CRYPTO_PUBLICKEYBYTES && passes_modulus_check(pk));
}

int mlkem_check_secret_key(const uint8_t* sk, size_t size) {
    backend_begin();
    return finish(size == CRYPTO_SECRETKEYBYTES && passes_hash_check(sk));
}

/* 16 and 19 */
int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    _Alignas(8) uint8_t d_and_z[2 * SEED_BYTES];
    if (randombytes(d_and_z, sizeof d_and_z) != 0) {
        return KEYPAIR_OUTCOME(REFUSED, pk, sk);
    }

    backend_begin();
    generate(pk, sk, d_and_z);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    hash(HASH_SHA3_256, sk + SK_HASH, SEED_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    memcpy(sk + SK_Z, d_and_z + SEED_BYTES, SEED_BYTES);
    wipe(d_and_z, sizeof d_and_z);
    return KEYPAIR_OUTCOME(finish(true), pk, sk);
}

/* 20 */
int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    backend_begin();
    _Alignas(8) uint8_t m_and_hash[2 * SEED_BYTES];
    const bool accepted = passes_modulus_check(pk) && randombytes(m_and_hash, SEED_BYTES) == 0;
    if (accepted) {
        hash(HASH_SHA3_256, m_and_hash + SEED_BYTES, SEED_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
        encapsulate(ct, ss, pk, m_and_hash);
        wipe(m_and_hash, sizeof m_and_hash);
    }
    return ENCAPS_OUTCOME(finish(accepted), ct, ss);
}

/* 18 and 21 */
int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    backend_begin();
    const bool accepted = passes_hash_check(sk);
    if (accepted) {
        struct {
            _Alignas(8) uint8_t m_and_hash[2 * SEED_BYTES];
            uint8_t rejection_key[CRYPTO_BYTES];
            uint8_t ct[CRYPTO_CIPHERTEXTBYTES];
        } secrets;

        decrypt(secrets.m_and_hash, sk, ct);
        memcpy(secrets.m_and_hash + SEED_BYTES, sk + SK_HASH, SEED_BYTES);
        declassify(sk + SK_PK, CRYPTO_PUBLICKEYBYTES); /* It is the public key. */
        encapsulate(secrets.ct, ss, sk + SK_PK, secrets.m_and_hash);

        hash(HASH_SHAKE256, NULL, 0, sk + SK_Z, SEED_BYTES);
        hash_more(secrets.rejection_key, CRYPTO_BYTES, ct, CRYPTO_CIPHERTEXTBYTES);
        ct_copy_if(ct_differ(ct, secrets.ct, sizeof secrets.ct), ss, secrets.rejection_key,
                   CRYPTO_BYTES);
        wipe(&secrets, sizeof secrets);
    }
    return DECAPS_OUTCOME(finish(accepted), ss);
}
