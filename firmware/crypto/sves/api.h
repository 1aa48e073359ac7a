/* NTRUEncrypt SVES (IEEE 1363.1), for the set that SVES_N names. Each function returns 0, unless it
 * refuses its input, or the entropy source or an accelerator fails. Keys and ciphertexts are then
 * zeros. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* With these many hashes, the chance of too few indices or trits is 2^-140 at most. */
#if SVES_N == 1087
#define CRYPTO_ALGNAME "ees1087ep1"
#define SVES_OID 0, 5, 5
enum { SVES_D = 63, SVES_DG = 362, SVES_RANDOM_BYTES = 24, SVES_MAX_MESSAGE = 178 };
enum { SVES_INDEX_HASHES = 13, SVES_MASK_HASHES = 10 };
#elif SVES_N == 1499
#define CRYPTO_ALGNAME "ees1499ep1"
#define SVES_OID 0, 6, 5
enum { SVES_D = 79, SVES_DG = 499, SVES_RANDOM_BYTES = 32, SVES_MAX_MESSAGE = 247 };
enum { SVES_INDEX_HASHES = 15, SVES_MASK_HASHES = 13 };
#endif

enum {
    CRYPTO_PUBLICKEYBYTES = (11 * SVES_N + 7) / 8,
    CRYPTO_CIPHERTEXTBYTES = CRYPTO_PUBLICKEYBYTES,
    CRYPTO_SECRETKEYBYTES = 4 * SVES_D, /* The positions of +1 in F, then of -1, big-endian. */
};

int pke_keypair(uint8_t* pk, uint8_t* sk);

/* `b` gets the random bytes that were used, which are as secret as the message. */
int pke_encrypt(uint8_t* ct, uint8_t b[SVES_RANDOM_BYTES], const uint8_t* message, size_t size,
                const uint8_t* pk);

/* A rejection writes nothing, and takes the same time whatever its cause. */
int pke_decrypt(uint8_t message[SVES_MAX_MESSAGE], size_t* size, const uint8_t* ct,
                const uint8_t* sk, const uint8_t* pk);
