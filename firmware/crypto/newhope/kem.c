/* The two KEMs. Each use of SHAKE256 on a seed has a byte of its own in front. */
#include "api.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"
#include "crypto/common/sha3.h"

enum { SEED = NEWHOPE_SEED_BYTES };
enum { FOR_KEYS = 1, FOR_CPA = 2, FOR_MESSAGE = 4, FOR_CCA = 8 };

static _Alignas(8) uint8_t seeds[3 * SEED];

static int draw_seeds(uint8_t domain, size_t size) {
    seeds[0] = domain;
    const int status = randombytes(seeds + 1, SEED);
    shake256(seeds, size, seeds, 1 + SEED);
    return status;
}

static int finish(void) {
    wipe(seeds, sizeof seeds);
    return 0;
}

#ifndef NEWHOPE_CCA

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    const int status = draw_seeds(FOR_KEYS, 2 * SEED);
    newhope_generate(pk, sk, seeds);
    return KEYPAIR_OUTCOME(status | finish(), pk, sk);
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    const int status = draw_seeds(FOR_CPA, 2 * SEED);
    newhope_encrypt(ct, pk, seeds, seeds + SEED);
    shake256(ss, CRYPTO_BYTES, seeds, SEED);
    return ENCAPS_OUTCOME(status | finish(), ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    newhope_decrypt(seeds, sk, ct);
    shake256(ss, CRYPTO_BYTES, seeds, SEED);
    return finish();
}

#else

/* sk = secret, pk, the hash of pk, z */
enum { SK_PK = NEWHOPE_POLY_BYTES, SK_HASH = SK_PK + CRYPTO_PUBLICKEYBYTES, SK_Z = SK_HASH + SEED };

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    int status = draw_seeds(FOR_KEYS, 2 * SEED);
    newhope_generate(pk, sk, seeds);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    shake256(sk + SK_HASH, SEED, pk, CRYPTO_PUBLICKEYBYTES);
    status |= randombytes(sk + SK_Z, SEED);
    return KEYPAIR_OUTCOME(status | finish(), pk, sk);
}

/* The seeds are m and the hash of pk before, and K, the coins and d after. */
static void encrypt_seeds(uint8_t* ct, const uint8_t* pk) {
    uint8_t input[1 + 2 * SEED] = {FOR_CCA};
    memcpy(input + 1, seeds, 2 * SEED);
    shake256(seeds, sizeof seeds, input, sizeof input);
    newhope_encrypt(ct, pk, input + 1, seeds + SEED);
    memcpy(ct + NEWHOPE_CT_BYTES, seeds + 2 * SEED, SEED);
    wipe(input, sizeof input);
}

static int finish_with_secret(uint8_t* ss, const uint8_t* ct) {
    shake256(seeds + SEED, SEED, ct, CRYPTO_CIPHERTEXTBYTES);
    shake256(ss, CRYPTO_BYTES, seeds, 2 * SEED);
    return finish();
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    const int status = draw_seeds(FOR_MESSAGE, SEED);
    shake256(seeds + SEED, SEED, pk, CRYPTO_PUBLICKEYBYTES);
    encrypt_seeds(ct, pk);
    return ENCAPS_OUTCOME(status | finish_with_secret(ss, ct), ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    _Alignas(8) uint8_t again[CRYPTO_CIPHERTEXTBYTES];
    newhope_decrypt(seeds, sk, ct);
    memcpy(seeds + SEED, sk + SK_HASH, SEED);
    encrypt_seeds(again, sk + SK_PK);
    ct_copy_if(ct_differ(ct, again, sizeof again), seeds, sk + SK_Z, SEED);
    wipe(again, sizeof again);
    return finish_with_secret(ss, ct);
}

#endif
