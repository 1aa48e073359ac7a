/* The Fujisaki-Okamoto transform, with implicit rejection. */
#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"

enum { SEED = SABER_SEED_BYTES };

/* sk = s, pk, H(pk), z */
enum {
    SK_PK = SABER_VECTOR_BYTES(SABER_EQ),
    SK_PK_HASH = SK_PK + CRYPTO_PUBLICKEYBYTES,
    SK_Z = SK_PK_HASH + SEED,
};

/* Two strings that one hash takes or gives together. */
typedef union {
    _Alignas(8) uint8_t both[2 * SEED];
    struct {
        uint8_t first[SEED];
        uint8_t second[SEED];
    };
} pair;

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    pair coins;
    int status = randombytes(coins.first, SEED);
    status |= randombytes(coins.second, SEED);
    status |= randombytes(sk + SK_Z, SEED);

    status |= saber_keypair(pk, sk, coins.first, coins.second);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    status |= saber_hash_h(sk + SK_PK_HASH, pk, CRYPTO_PUBLICKEYBYTES);

    saber_finish();
    wipe(&coins, sizeof coins);
    return KEYPAIR_OUTCOME(status, pk, sk);
}

/* From (m, H(pk)), gives ct and the key K in key->first. */
static int encrypt_message(uint8_t* ct, pair* key, const pair* message, const uint8_t* pk) {
    const int status = saber_hash_g(key->both, message->both);
    return status | saber_encrypt(ct, message->first, key->second, pk);
}

/* ss = H(K, H(ct)). The last step of both sides, so it wipes the key. */
static int derive_secret(uint8_t* ss, pair* key, const uint8_t* ct) {
    int status = saber_hash_h(key->second, ct, CRYPTO_CIPHERTEXTBYTES);
    status |= saber_hash_h(ss, key->both, sizeof *key);
    saber_finish();
    wipe(key, sizeof *key);
    return status;
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    pair message;
    pair key;
    int status = randombytes(message.first, SEED);
    status |= saber_hash_h(message.first, message.first, SEED);
    status |= saber_hash_h(message.second, pk, CRYPTO_PUBLICKEYBYTES);
    status |= encrypt_message(ct, &key, &message, pk);

    wipe(&message, sizeof message);
    return ENCAPS_OUTCOME(status | derive_secret(ss, &key, ct), ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    pair message;
    pair key;
    _Alignas(8) uint8_t expected[CRYPTO_CIPHERTEXTBYTES];
    int status = saber_decrypt(message.first, ct, sk);
    memcpy(message.second, sk + SK_PK_HASH, SEED);
    status |= encrypt_message(expected, &key, &message, sk + SK_PK);
    ct_copy_if(ct_differ(ct, expected, sizeof expected), key.first, sk + SK_Z, SEED);

    wipe(&message, sizeof message);
    wipe(expected, sizeof expected);
    return DECAPS_OUTCOME(status | derive_secret(ss, &key, ct), ss);
}
