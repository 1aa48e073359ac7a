/* The harness's operations. A record has the private key in two fields, f_pos and f_neg. */
#include <string.h>

#include "api.h"
#include "apps/harness/harness.h"

enum { HALF_KEY = CRYPTO_SECRETKEYBYTES / 2 };

static int keygen(const harness_field* in, harness_field* out) {
    (void)in;
    FIELD_SIZE(pk, CRYPTO_PUBLICKEYBYTES);
    _Alignas(8) uint8_t sk[CRYPTO_SECRETKEYBYTES];
    const int status = IN_REGION(REGION_KEYGEN, pke_keypair(out[2].data, sk));
    memcpy(out[0].data, sk, HALF_KEY);
    memcpy(out[1].data, sk + HALF_KEY, HALF_KEY);
    return status;
}

static int encrypt(const harness_field* in, harness_field* out) {
    return IN_REGION(REGION_ENCRYPT,
                     pke_encrypt(out[1].data, out[0].data, in[1].data, in[1].size, in[0].data));
}

static int decrypt(const harness_field* in, harness_field* out) {
    _Alignas(8) uint8_t sk[CRYPTO_SECRETKEYBYTES];
    memcpy(sk, in[0].data, HALF_KEY);
    memcpy(sk + HALF_KEY, in[1].data, HALF_KEY);
    return IN_REGION(REGION_DECRYPT,
                     pke_decrypt(out[0].data, &out[0].size, in[3].data, sk, in[2].data));
}

const char harness_scheme_name[] = CRYPTO_ALGNAME;

const harness_operation harness_operations[] = {
    {"keygen", keygen}, {"encrypt", encrypt}, {"decrypt", decrypt}, {0}};

bool harness_self_test(void) {
    static const uint8_t message[] = "A message for the self-test.";
    _Alignas(8) uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    _Alignas(8) uint8_t sk[CRYPTO_SECRETKEYBYTES];
    _Alignas(8) uint8_t ct[CRYPTO_CIPHERTEXTBYTES];
    _Alignas(8) uint8_t b[SVES_RANDOM_BYTES];
    _Alignas(8) uint8_t opened[SVES_MAX_MESSAGE];
    size_t size = 0;

    int status = IN_REGION(REGION_KEYGEN, pke_keypair(pk, sk));
    declassify(pk, sizeof pk); /* It is published. */
    status |= IN_REGION(REGION_ENCRYPT, pke_encrypt(ct, b, message, sizeof message, pk));
    declassify(ct, sizeof ct); /* It is sent. */
    status |= IN_REGION(REGION_DECRYPT, pke_decrypt(opened, &size, ct, sk, pk));
    declassify(opened, sizeof opened); /* The test's message is no secret. */
    return status == 0 && size == sizeof message && memcmp(opened, message, size) == 0;
}
