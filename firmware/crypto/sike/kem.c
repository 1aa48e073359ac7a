#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"

enum { SK_SCALAR = CRYPTO_BYTES, SK_PUBLIC_KEY = SK_SCALAR + SIKE_SCALAR3_BYTES };

static void clear_above(uint8_t* scalar, unsigned bits) {
    scalar[(bits - 1) / 8] &= 0xff >> (-bits % 8);
}

/* SHAKE256 of a message's worth of bytes, and then a key or a ciphertext. */
static void hash_pair(uint8_t* output, size_t output_size, const uint8_t* first,
                      const uint8_t* second, size_t second_size) {
    _Alignas(8) uint8_t both[CRYPTO_BYTES + CRYPTO_CIPHERTEXTBYTES];
    memcpy(both, first, CRYPTO_BYTES);
    memcpy(both + CRYPTO_BYTES, second, second_size);
    sike_shake256(output, output_size, both, CRYPTO_BYTES + second_size);
    wipe(both, CRYPTO_BYTES);
}

static void derive_scalar(uint8_t scalar[SIKE_SCALAR2_BYTES], const uint8_t* message,
                          const uint8_t* pk) {
    hash_pair(scalar, SIKE_SCALAR2_BYTES, message, pk, CRYPTO_PUBLICKEYBYTES);
    clear_above(scalar, SIKE_E2);
}

/* output = input XOR the hash of the shared j-invariant. */
static void apply_pad(uint8_t* output, const uint8_t* input, sike_side side, const uint8_t* scalar,
                      const uint8_t* key) {
    _Alignas(8) uint8_t j[SIKE_J_BYTES];
    sike_shared_secret(side, j, scalar, key);
    sike_shake256(output, CRYPTO_BYTES, j, sizeof j);
    for (size_t i = 0; i < CRYPTO_BYTES; ++i) {
        output[i] ^= input[i];
    }
    wipe(j, sizeof j);
}

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    if (randombytes(sk, CRYPTO_BYTES) != 0 ||
        randombytes(sk + SK_SCALAR, SIKE_SCALAR3_BYTES) != 0) {
        return KEYPAIR_OUTCOME(-1, pk, sk);
    }
    clear_above(sk + SK_SCALAR, SIKE_BITS3);

    sike_begin();
    sike_public_key(SIDE_3, pk, sk + SK_SCALAR);
    memcpy(sk + SK_PUBLIC_KEY, pk, CRYPTO_PUBLICKEYBYTES);
    return KEYPAIR_OUTCOME(sike_end() ? 0 : -1, pk, sk);
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    uint8_t message[CRYPTO_BYTES];
    uint8_t scalar[SIKE_SCALAR2_BYTES];
    sike_begin();
    if (!sike_key_is_sound(pk) || randombytes(message, sizeof message) != 0) {
        sike_end();
        return ENCAPS_OUTCOME(-1, ct, ss);
    }

    derive_scalar(scalar, message, pk);
    sike_public_key(SIDE_2, ct, scalar);
    apply_pad(ct + CRYPTO_PUBLICKEYBYTES, message, SIDE_2, scalar, pk);
    hash_pair(ss, CRYPTO_BYTES, message, ct, CRYPTO_CIPHERTEXTBYTES);

    wipe(message, sizeof message);
    wipe(scalar, sizeof scalar);
    return ENCAPS_OUTCOME(sike_end() ? 0 : -1, ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    uint8_t secret[SIKE_SCALAR3_BYTES];
    uint8_t message[CRYPTO_BYTES];
    uint8_t scalar[SIKE_SCALAR2_BYTES];
    _Alignas(8) uint8_t expected[CRYPTO_PUBLICKEYBYTES];
    memcpy(secret, sk + SK_SCALAR, sizeof secret);
    clear_above(secret, SIKE_BITS3);

    sike_begin();
    apply_pad(message, ct + CRYPTO_PUBLICKEYBYTES, SIDE_3, secret, ct);
    derive_scalar(scalar, message, sk + SK_PUBLIC_KEY);
    sike_public_key(SIDE_2, expected, scalar);
    ct_copy_if(ct_differ(expected, ct, sizeof expected), message, sk, CRYPTO_BYTES);
    hash_pair(ss, CRYPTO_BYTES, message, ct, CRYPTO_CIPHERTEXTBYTES);

    wipe(secret, sizeof secret);
    wipe(message, sizeof message);
    wipe(scalar, sizeof scalar);
    wipe(expected, sizeof expected);
    return DECAPS_OUTCOME(sike_end() ? 0 : -1, ss);
}
