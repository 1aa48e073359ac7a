/* The transform to a KEM, with a confirmation hash and implicit rejection. */
#include "core.h"
#include "crypto/common/outcome.h"
#include "symmetric.h"

enum { HASH = PRIME_HASH_BYTES, INPUT = PRIME_INPUT_BYTES };

/* sk = the core's key, pk, the input that stands in on rejection, and the hash of pk. */
enum {
    SK_PK = PRIME_CORE_SK_BYTES,
    SK_RHO = SK_PK + CRYPTO_PUBLICKEYBYTES,
    SK_PK_HASH = SK_RHO + INPUT,
};

static void hash_public_key(uint8_t digest[HASH], const uint8_t* pk) {
    prime_hash(digest, HASH_PUBLIC_KEY, pk, CRYPTO_PUBLICKEYBYTES, NULL, 0);
}

/* What stands for an input in the other hashes. */
static void digest_input(uint8_t digest[HASH], const uint8_t* input) {
    if (PRIME_STREAMLINED) {
        prime_hash(digest, HASH_INPUT, input, INPUT, NULL, 0);
    } else {
        memcpy(digest, input, HASH);
    }
}

/* Also gives the input's digest, and wipes the input. */
static void hide(uint8_t* ct, uint8_t digest[HASH], uint8_t* input, const uint8_t* pk,
                 const uint8_t* pk_hash) {
    core_encrypt(ct, input, pk);
    digest_input(digest, input);
    prime_hash(ct + PRIME_CORE_CT_BYTES, HASH_CONFIRM, digest, HASH, pk_hash, HASH);
    wipe(input, INPUT);
}

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    core_keypair(pk, sk);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    poly_draw(sk + SK_RHO, INPUT);
    hash_public_key(sk + SK_PK_HASH, pk);
    return KEYPAIR_OUTCOME(prime_finish(), pk, sk);
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    _Alignas(8) uint8_t input[INPUT];
    _Alignas(8) uint8_t pk_hash[HASH];
    core_draw_input(input);
    hash_public_key(pk_hash, pk);
    hide(ct, ss, input, pk, pk_hash);
    prime_hash(ss, HASH_SESSION, ss, HASH, ct, CRYPTO_CIPHERTEXTBYTES);
    return ENCAPS_OUTCOME(prime_finish(), ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    _Alignas(8) uint8_t input[INPUT];
    _Alignas(8) uint8_t expected[CRYPTO_CIPHERTEXTBYTES];
    core_decrypt(input, ct, sk);
    hide(expected, ss, input, sk + SK_PK, sk + SK_PK_HASH);

    const uint32_t rejects = ct_differ(ct, expected, sizeof expected);
    digest_input(expected, sk + SK_RHO);
    ct_copy_if(rejects, ss, expected, HASH);
    prime_hash(ss, ct_select(rejects, HASH_REJECTED, HASH_SESSION), ss, HASH, ct,
               CRYPTO_CIPHERTEXTBYTES);
    wipe(expected, sizeof expected);
    return DECAPS_OUTCOME(prime_finish(), ss);
}
