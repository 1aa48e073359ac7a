/* The harness's operations beyond NIST's API. */
#include "api.h"
#include "apps/harness/harness.h"

/* The key is the first input, the message the second, and a context the third. */
static mldsa_message message_in(const harness_field* in, mldsa_form form) {
    const harness_field context = form == MLDSA_PURE ? in[2] : (harness_field){0};
    return (mldsa_message){form, in[1].data, in[1].size, context.data, context.size};
}

static int sign_hedged(const harness_field* in, harness_field* out) {
    const mldsa_message message = message_in(in, MLDSA_PURE);
    out[0].size = CRYPTO_BYTES;
    return IN_REGION(REGION_SIGN, mldsa_sign_hedged(out[0].data, &message, in[0].data));
}

static int sign_deterministic(const harness_field* in, harness_field* out) {
    const mldsa_message message = message_in(in, MLDSA_PURE);
    out[0].size = CRYPTO_BYTES;
    return IN_REGION(REGION_SIGN, mldsa_sign_deterministic(out[0].data, &message, in[0].data));
}

static int sign_with_rnd(const harness_field* in, harness_field* out, mldsa_form form) {
    const mldsa_message message = message_in(in, form);
    out[0].size = CRYPTO_BYTES;
    return IN_REGION(REGION_SIGN, mldsa_sign_with(out[0].data, &message, in[0].data, in[2].data));
}

static int sign_internal(const harness_field* in, harness_field* out) {
    return sign_with_rnd(in, out, MLDSA_FORMATTED);
}

static int sign_mu(const harness_field* in, harness_field* out) {
    return sign_with_rnd(in, out, MLDSA_MU);
}

static int verify(const harness_field* in, mldsa_form form) {
    const mldsa_message message = message_in(in, form);
    const harness_field signature = in[form == MLDSA_PURE ? 3 : 2];
    return IN_REGION(REGION_VERIFY,
                     mldsa_verify(signature.data, signature.size, &message, in[0].data));
}

static int verify_context(const harness_field* in, harness_field* out) {
    (void)out;
    return verify(in, MLDSA_PURE);
}

static int verify_internal(const harness_field* in, harness_field* out) {
    (void)out;
    return verify(in, MLDSA_FORMATTED);
}

static int verify_mu(const harness_field* in, harness_field* out) {
    (void)out;
    return verify(in, MLDSA_MU);
}

const harness_operation harness_extra_operations[] = {
    {"sign_hedged", sign_hedged},       {"sign_deterministic", sign_deterministic},
    {"sign_internal", sign_internal},   {"sign_mu", sign_mu},
    {"verify_context", verify_context}, {"verify_internal", verify_internal},
    {"verify_mu", verify_mu},           {0},
};
