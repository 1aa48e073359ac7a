/* The harness's operations for raw RSA. */
#include <string.h>

#include "apps/harness/harness.h"
#include "rsa.h"

static int encrypt(const harness_field* in, harness_field* out) {
    const rsa_public_key key = {in[0].data, in[1].data};
    return IN_REGION(REGION_ENCRYPT, rsa_encrypt(out[0].data, in[2].data, &key));
}

static int decrypt(const harness_field* in, harness_field* out) {
    const rsa_public_key key = {in[0].data, in[1].data};
    const rsa_private_key secret = {in[3].data, in[4].data, in[5].data,
                                    in[6].data, in[7].data, in[8].data};
    return IN_REGION(REGION_DECRYPT, rsa_decrypt(out[0].data, in[2].data, &key, &secret));
}

const char harness_scheme_name[] = "RSA-2048";

const harness_operation harness_operations[] = {{"encrypt", encrypt}, {"decrypt", decrypt}, {0}};

/* The card holds no key. Modulo 2^2048 - 1, any power of 2 is a single bit: 8^65539 is 512. */
bool harness_self_test(void) {
    uint8_t n[RSA_BYTES];
    uint8_t pt[RSA_BYTES] = {[RSA_BYTES - 1] = 8};
    uint8_t ct[RSA_BYTES];
    memset(n, 0xff, sizeof n);
    const rsa_public_key key = {n, (const uint8_t[]){1, 0, 3}};
    const uint8_t expected[RSA_BYTES] = {[RSA_BYTES - 2] = 2};
    return IN_REGION(REGION_ENCRYPT, rsa_encrypt(ct, pt, &key)) == 0 &&
           memcmp(ct, expected, sizeof ct) == 0;
}
