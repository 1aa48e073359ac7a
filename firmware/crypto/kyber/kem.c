/* The Fujisaki-Okamoto transform of round 1, with implicit rejection. */
#include "api.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"
#include "symmetric.h"

enum { SEED = KYBER_SEED_BYTES };

/* sk = secret, pk, H(pk), z */
enum { SK_PK = KYBER_SECRET_BYTES, SK_HASH = SK_PK + CRYPTO_PUBLICKEYBYTES, SK_Z = SK_HASH + SEED };

/* m and H(pk), which G turns into K and the coins. H(ct) then takes the place of the coins. */
static _Alignas(8) uint8_t pair[2 * SEED];

static int finish(void) {
    wipe(pair, sizeof pair);
    return kyber_end();
}

static void encrypt_pair(uint8_t* ct, const uint8_t* pk) {
    _Alignas(8) uint8_t message[SEED];
    memcpy(message, pair, SEED);
    hash_g(pair, pair, sizeof pair);
    kyber_encrypt(ct, pk, message, pair + SEED);
    wipe(message, sizeof message);
}

static int finish_with_secret(uint8_t* ss, const uint8_t* ct) {
    hash_h(pair + SEED, ct, CRYPTO_CIPHERTEXTBYTES);
    hash_h(ss, pair, sizeof pair);
    return finish();
}

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    int status = randombytes(pair, SEED);
    status |= randombytes(sk + SK_Z, SEED);
    kyber_begin();
    kyber_generate(pk, sk, pair);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    hash_h(sk + SK_HASH, pk, CRYPTO_PUBLICKEYBYTES);
    return KEYPAIR_OUTCOME(status | finish(), pk, sk);
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    const int status = randombytes(pair, SEED);
    kyber_begin();
    hash_h(pair, pair, SEED);
    hash_h(pair + SEED, pk, CRYPTO_PUBLICKEYBYTES);
    encrypt_pair(ct, pk);
    return ENCAPS_OUTCOME(status | finish_with_secret(ss, ct), ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    _Alignas(8) uint8_t again[CRYPTO_CIPHERTEXTBYTES];
    kyber_begin();
    kyber_decrypt(pair, sk, ct);
    memcpy(pair + SEED, sk + SK_HASH, SEED);
    encrypt_pair(again, sk + SK_PK);
    ct_copy_if(ct_differ(ct, again, sizeof again), pair, sk + SK_Z, SEED);
    wipe(again, sizeof again);
    return DECAPS_OUTCOME(finish_with_secret(ss, ct), ss);
}
