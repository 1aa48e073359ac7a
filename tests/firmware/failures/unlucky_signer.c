/* ML-DSA-44 with every attempt rejected, in the place of its self-test. */
#include <stdio.h>

#define MLDSA_K 4
#define MLDSA_L 4
#include "crypto/mldsa/api.h"

static unsigned masks;

void __real_poly_expand_mask(unsigned to, const void* seed, unsigned bits);

void __wrap_poly_expand_mask(unsigned to, const void* seed, unsigned bits) {
    ++masks;
    __real_poly_expand_mask(to, seed, bits);
}

unsigned __wrap_hints_count(void) {
    return MLDSA_OMEGA + 1;
}

int __wrap_harness_self_test(void) {
    static _Alignas(8) uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    static _Alignas(8) uint8_t sm[CRYPTO_BYTES + 3];
    size_t left = 1;
    crypto_sign_keypair(pk, sk);
    const int status = crypto_sign(sm, &left, (const uint8_t*)"abc", 3, sk);
    for (size_t i = 0; i < sizeof sm; ++i) {
        left += sm[i] != 0;
    }
    printf("%u attempts, status %d, %u bytes left\n", masks / MLDSA_L, status, (unsigned)left);
    return 1;
}
