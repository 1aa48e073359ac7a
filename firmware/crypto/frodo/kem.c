/* FrodoKEM above its products and hashes. */
#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/packing.h"
#include "crypto/common/randombytes.h"
#include "packing.h"

enum { LENGTH = CRYPTO_BYTES, LONG = FRODO_LONG, SQUARE = FRODO_SQUARE };
enum { KEYGEN_DOMAIN = 0x5f, ENCAPS_DOMAIN = 0x96 };

/* sk = s, pk, S^T, H(pk); ct = B', C */
enum {
    SK_PK = LENGTH,
    SK_MATRIX = SK_PK + CRYPTO_PUBLICKEYBYTES,
    SK_PK_HASH = SK_MATRIX + 2 * LONG,
    CT_C = FRODO_PACKED_BYTES(LONG),
};

/* In the order of drawing. Key generation draws only the first two. */
typedef struct {
    _Alignas(8) uint16_t s[LONG];
    uint16_t e[LONG];
    uint16_t e_square[SQUARE];
} noise_matrices;

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    struct {
        uint8_t s[LENGTH];
        uint8_t noise_seed[LENGTH];
        uint8_t z[FRODO_SEED_A_BYTES];
    } coins;
    noise_matrices noise;
    _Alignas(8) uint16_t b[LONG];
    int status = randombytes((uint8_t*)&coins, sizeof coins);
    if (status != 0) {
        return KEYPAIR_OUTCOME(status, pk, sk);
    }

    status = frodo_xof(pk, FRODO_SEED_A_BYTES, coins.z, sizeof coins.z, NULL, 0);
    status |= frodo_sample((uint16_t*)&noise, 2 * LONG, KEYGEN_DOMAIN, coins.noise_seed);
    status |= frodo_a_times_s(b, pk, noise.s);
    for (unsigned i = 0; i < LONG; ++i) {
        b[i] += noise.e[i];
    }
    frodo_pack(pk + FRODO_SEED_A_BYTES, b, LONG);

    memcpy(sk, coins.s, LENGTH);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    memcpy(sk + SK_MATRIX, noise.s, sizeof noise.s);
    status |= frodo_xof(sk + SK_PK_HASH, LENGTH, pk, CRYPTO_PUBLICKEYBYTES, NULL, 0);

    frodo_finish();
    wipe(&coins, sizeof coins);
    wipe(&noise, sizeof noise);
    wipe(b, sizeof b);
    return KEYPAIR_OUTCOME(status, pk, sk);
}

/* Gives ct and the key k for this message. */
static int encrypt(uint8_t* ct, uint8_t* key, const uint8_t* message, const uint8_t* pk,
                   const uint8_t* pk_hash) {
    uint8_t seed_and_key[2 * LENGTH];
    noise_matrices noise;
    _Alignas(8) uint16_t b[LONG];
    uint16_t digits[SQUARE];

    int status = frodo_xof(seed_and_key, sizeof seed_and_key, pk_hash, LENGTH, message, LENGTH);
    memcpy(key, seed_and_key + LENGTH, LENGTH);
    status |= frodo_sample((uint16_t*)&noise, 2 * LONG + SQUARE, ENCAPS_DOMAIN, seed_and_key);

    status |= frodo_add_s_times_a(noise.e, noise.s, pk);
    frodo_pack(ct, noise.e, LONG);

    frodo_unpack(b, pk + FRODO_SEED_A_BYTES, LONG);
    status |= frodo_add_s_times_b(noise.e_square, noise.s, b);
    unpack_bits(digits, message, SQUARE, FRODO_B);
    for (unsigned i = 0; i < SQUARE; ++i) {
        noise.e_square[i] += digits[i] << (FRODO_D - FRODO_B);
    }
    frodo_pack(ct + CT_C, noise.e_square, SQUARE);

    wipe(seed_and_key, sizeof seed_and_key);
    wipe(&noise, sizeof noise);
    wipe(digits, sizeof digits);
    return status;
}

static int decrypt(uint8_t* message, const uint8_t* ct, const uint8_t* sk) {
    _Alignas(8) uint16_t s[LONG];
    _Alignas(8) uint16_t b_and_c[LONG + SQUARE];
    _Alignas(8) uint16_t digits[SQUARE];
    memcpy(s, sk + SK_MATRIX, sizeof s);
    frodo_unpack(b_and_c, ct, LONG + SQUARE);

    const int status = frodo_b_times_s(digits, b_and_c, s);
    const unsigned shift = FRODO_D - FRODO_B;
    for (unsigned i = 0; i < SQUARE; ++i) {
        digits[i] = (b_and_c[LONG + i] - digits[i] + (1u << (shift - 1))) >> shift;
    }
    pack_bits(message, digits, SQUARE, FRODO_B);

    wipe(s, sizeof s);
    wipe(digits, sizeof digits);
    return status;
}

/* ss = XOF(ct, key). The last step of both sides, so it wipes the key and the message. */
static int derive_secret(uint8_t* ss, const uint8_t* ct, uint8_t* key, uint8_t* message) {
    const int status = frodo_xof(ss, LENGTH, ct, CRYPTO_CIPHERTEXTBYTES, key, LENGTH);
    frodo_finish();
    wipe(key, LENGTH);
    wipe(message, LENGTH);
    return status;
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    uint8_t message[LENGTH];
    uint8_t pk_hash[LENGTH];
    uint8_t key[LENGTH];
    int status = randombytes(message, LENGTH);
    if (status != 0) {
        return ENCAPS_OUTCOME(status, ct, ss);
    }
    status = frodo_xof(pk_hash, LENGTH, pk, CRYPTO_PUBLICKEYBYTES, NULL, 0);
    status |= encrypt(ct, key, message, pk, pk_hash);
    return ENCAPS_OUTCOME(status | derive_secret(ss, ct, key, message), ct, ss);
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    uint8_t message[LENGTH];
    uint8_t key[LENGTH];
    _Alignas(8) uint8_t expected[CRYPTO_CIPHERTEXTBYTES];
    int status = decrypt(message, ct, sk);
    status |= encrypt(expected, key, message, sk + SK_PK, sk + SK_PK_HASH);
    ct_copy_if(ct_differ(ct, expected, sizeof expected), key, sk, LENGTH);

    wipe(expected, sizeof expected);
    return DECAPS_OUTCOME(status | derive_secret(ss, ct, key, message), ss);
}
