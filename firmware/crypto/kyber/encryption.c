/* The harness's operations for the public-key encryption alone. */
#include "api.h"
#include "apps/harness/harness.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"

static _Alignas(8) uint8_t coins[KYBER_SEED_BYTES];

static int finish(void) {
    wipe(coins, sizeof coins);
    return kyber_end();
}

static int generate(uint8_t* pk, uint8_t* sk) {
    int status = randombytes(coins, sizeof coins);
    kyber_begin();
    kyber_generate(pk, sk, coins);
    status |= finish();
    wipe_if_failed(status, pk, CRYPTO_PUBLICKEYBYTES);
    return wipe_if_failed(status, sk, KYBER_SECRET_BYTES);
}

static int encrypt_message(uint8_t* ct, const uint8_t* pk, const uint8_t* message) {
    const int status = randombytes(coins, sizeof coins);
    kyber_begin();
    kyber_encrypt(ct, pk, message, coins);
    return wipe_if_failed(status | finish(), ct, CRYPTO_CIPHERTEXTBYTES);
}

static int decrypt_message(uint8_t* message, const uint8_t* sk, const uint8_t* ct) {
    kyber_begin();
    kyber_decrypt(message, sk, ct);
    return wipe_if_failed(finish(), message, KYBER_SEED_BYTES);
}

static int keygen(const harness_field* in, harness_field* out) {
    (void)in;
    return IN_REGION(REGION_KEYGEN, generate(out[0].data, out[1].data));
}

static int encrypt(const harness_field* in, harness_field* out) {
    return IN_REGION(REGION_ENCRYPT, encrypt_message(out[0].data, in[0].data, in[1].data));
}

static int decrypt(const harness_field* in, harness_field* out) {
    return IN_REGION(REGION_DECRYPT, decrypt_message(out[0].data, in[0].data, in[1].data));
}

const char harness_scheme_name[] = CRYPTO_ALGNAME;

const harness_operation harness_operations[] = {
    {"keygen", keygen}, {"encrypt", encrypt}, {"decrypt", decrypt}, {0}};

bool harness_self_test(void) {
    static const uint8_t sent[KYBER_SEED_BYTES] = "A message for the self-test.";
    struct {
        uint8_t pk[CRYPTO_PUBLICKEYBYTES];
        uint8_t sk[KYBER_SECRET_BYTES];
        uint8_t ct[CRYPTO_CIPHERTEXTBYTES];
        uint8_t received[KYBER_SEED_BYTES];
    }* const test = harness_scratch(sizeof *test);

    int status = IN_REGION(REGION_KEYGEN, generate(test->pk, test->sk));
    status |= IN_REGION(REGION_ENCRYPT, encrypt_message(test->ct, test->pk, sent));
    status |= IN_REGION(REGION_DECRYPT, decrypt_message(test->received, test->sk, test->ct));
    return declassified(status | ct_differ(sent, test->received, sizeof sent)) ==
           0; /* The verdict. */
}
