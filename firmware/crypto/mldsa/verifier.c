/* The harness's operations for a device that only verifies. */
#include <string.h>

#include "api.h"
#include "apps/harness/harness.h"
#include "crypto/common/sha3.h"

static int verify(const harness_field* in, harness_field* out) {
    FIELD_SIZE(pk, CRYPTO_PUBLICKEYBYTES);
    return IN_REGION(REGION_VERIFY, crypto_sign_open(out[0].data, &out[0].size, in[1].data,
                                                     in[1].size, in[0].data));
}

const char harness_scheme_name[] = CRYPTO_ALGNAME;

const harness_operation harness_operations[] = {{"verify", verify}, {0}};

/* For the key whose secret is 0, z = 0 gives w1 = 0, so a signature takes only a hash to make. */
bool harness_self_test(void) {
    enum { COMMITMENT_BYTES = MLDSA_LAMBDA / 4, W1_BYTES = 32 * MLDSA_K * MLDSA_W1_BITS };
    struct {
        uint8_t pk[CRYPTO_PUBLICKEYBYTES];
        uint8_t signature[CRYPTO_BYTES];
    }* const test = harness_scratch(sizeof *test);
    memset(test, 0, sizeof *test);
    const pqvp_message mu = {
        .form = PQVP_MESSAGE_MU, .data = test->pk, .size = PQVP_MLDSA_MU_BYTES};
    shake256(test->signature, COMMITMENT_BYTES, test->pk, PQVP_MLDSA_MU_BYTES + W1_BYTES);
    uint8_t* const z = test->signature + COMMITMENT_BYTES;
    for (unsigned bit = MLDSA_Z_BITS - 1; bit < 256 * MLDSA_L * MLDSA_Z_BITS; bit += MLDSA_Z_BITS) {
        z[bit / 8] |= (uint8_t)(1U << bit % 8); /* A field is gamma1 - z. */
    }

    const int good = IN_REGION(REGION_VERIFY,
                               MLDSA(verify_message)(test->signature, CRYPTO_BYTES, &mu, test->pk));
    z[0] ^= 1;
    return good == 0 && MLDSA(verify_message)(test->signature, CRYPTO_BYTES, &mu, test->pk) != 0;
}
