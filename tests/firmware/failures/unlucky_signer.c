/* ML-DSA-44 with every attempt rejected, in the place of its self-test. */
#include <stdio.h>

#define MLDSA_SET 44
#include "crypto/mldsa/api.h"
#include "drivers/ntt.h"

static unsigned attempts;

__typeof__(ntt_transfer) __real_ntt_transfer;

/* The first check of an attempt is that of the low bits. */
void __wrap_ntt_transfer(const ntt_coding* coding, const void* input, size_t input_size,
                         void* output, size_t output_size) {
    __real_ntt_transfer(coding, input, input_size, output, output_size);
    if (coding->opcode == NTT_OPCODE_CHECK_LOW_NORM) {
        ++attempts;
        *(bool*)output = true;
    }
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
    printf("%u attempts, status %d, %u bytes left\n", attempts, status, (unsigned)left);
    return 1;
}
