/* What the KEM needs of an implementation: the hashes and the public-key encryption.
 * Each function returns 0, or an accelerator's error. */
#pragma once

#include <stddef.h>

#include "api.h"

/* SHA3-256. The digest may overlap the message. */
int saber_hash_h(uint8_t digest[32], const uint8_t* message, size_t size);

/* SHA3-512. */
int saber_hash_g(uint8_t digest[64], const uint8_t message[64]);

/* Gives pk, whose matrix comes from SHAKE128(matrix_coins), and the packed secret vector s. */
int saber_keypair(uint8_t* pk, uint8_t* s, const uint8_t* matrix_coins, const uint8_t* secret_seed);

int saber_encrypt(uint8_t* ct, const uint8_t* message, const uint8_t* coins, const uint8_t* pk);
int saber_decrypt(uint8_t* message, const uint8_t* ct, const uint8_t* s);

/* Ends each operation of the KEM: no secret may stay in an accelerator. */
void saber_finish(void);

/* The ones in the low half of a field of SABER_MU bits, less those in its high half. */
static inline int saber_binomial(unsigned field) {
    enum { HALF = SABER_MU / 2 };
    unsigned counts = 0; /* Of both halves at once. */
#pragma GCC unroll 5
    for (unsigned bit = 0; bit < HALF; ++bit) {
        counts += field >> bit & (1U << HALF | 1);
    }
    return (int)(counts % (1U << HALF)) - (int)(counts >> HALF);
}
