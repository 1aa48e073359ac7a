/* The harness's operations for a scheme with NIST's signature API. */
#include "api.h"
#include "apps/harness/harness.h"

static int keygen(const harness_field* in, harness_field* out) {
    (void)in;
    FIELD_SIZE(pk, CRYPTO_PUBLICKEYBYTES);
    FIELD_SIZE(sk, CRYPTO_SECRETKEYBYTES);
    return IN_REGION(REGION_KEYGEN, crypto_sign_keypair(out[0].data, out[1].data));
}

static int sign(const harness_field* in, harness_field* out) {
    return IN_REGION(REGION_SIGN,
                     crypto_sign(out[0].data, &out[0].size, in[1].data, in[1].size, in[0].data));
}

static int verify(const harness_field* in, harness_field* out) {
    return IN_REGION(REGION_VERIFY, crypto_sign_open(out[0].data, &out[0].size, in[1].data,
                                                     in[1].size, in[0].data));
}

const char harness_scheme_name[] = CRYPTO_ALGNAME;

const harness_operation harness_operations[] = {
    {"keygen", keygen}, {"sign", sign}, {"verify", verify}, {0}};

bool harness_self_test(void) {
    _Alignas(8) uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    _Alignas(8) uint8_t sk[CRYPTO_SECRETKEYBYTES];
    _Alignas(8) uint8_t message[32] = "A message for the self-test.";
    _Alignas(8) uint8_t sm[CRYPTO_BYTES + sizeof message];
    size_t smlen = 0;
    size_t mlen = 0;

    int status = IN_REGION(REGION_KEYGEN, crypto_sign_keypair(pk, sk));
    declassify(pk, sizeof pk); /* It is published. */
    status |= IN_REGION(REGION_SIGN, crypto_sign(sm, &smlen, message, sizeof message, sk));
    declassify(sm, sizeof sm); /* It is sent. */
    status |= IN_REGION(REGION_VERIFY, crypto_sign_open(message, &mlen, sm, smlen, pk));
    return status == 0 && mlen == sizeof message;
}
