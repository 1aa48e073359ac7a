/* The harness's operations beyond NIST's API. */
#include "api.h"
#include "apps/harness/harness.h"

/* The key is the first input, the message the second, and a context the third. */
static pqvp_message message_in(const harness_field* in, pqvp_message_form form) {
    return (pqvp_message){.form = form, .data = in[1].data, .size = in[1].size};
}

static int sign_hedged(const harness_field* in, harness_field* out) {
    out[0].size = CRYPTO_BYTES;
    return IN_REGION(REGION_SIGN, MLDSA(sign)(out[0].data, in[1].data, in[1].size, in[2].data,
                                              in[2].size, in[0].data));
}

static int sign_deterministic(const harness_field* in, harness_field* out) {
    out[0].size = CRYPTO_BYTES;
    return IN_REGION(REGION_SIGN, MLDSA(sign_deterministic)(out[0].data, in[1].data, in[1].size,
                                                            in[2].data, in[2].size, in[0].data));
}

static int sign_with_rnd(const harness_field* in, harness_field* out, pqvp_message_form form) {
    const pqvp_message message = message_in(in, form);
    out[0].size = CRYPTO_BYTES;
    return IN_REGION(REGION_SIGN,
                     MLDSA(sign_message)(out[0].data, &message, in[0].data, in[2].data));
}

static int sign_internal(const harness_field* in, harness_field* out) {
    return sign_with_rnd(in, out, PQVP_MESSAGE_FORMATTED);
}

static int sign_mu(const harness_field* in, harness_field* out) {
    return sign_with_rnd(in, out, PQVP_MESSAGE_MU);
}

static int verify(const harness_field* in, pqvp_message_form form) {
    const pqvp_message message = message_in(in, form);
    return IN_REGION(REGION_VERIFY,
                     MLDSA(verify_message)(in[2].data, in[2].size, &message, in[0].data));
}

static int verify_context(const harness_field* in, harness_field* out) {
    (void)out;
    return IN_REGION(REGION_VERIFY, MLDSA(verify)(in[3].data, in[3].size, in[1].data, in[1].size,
                                                  in[2].data, in[2].size, in[0].data));
}

static int verify_internal(const harness_field* in, harness_field* out) {
    (void)out;
    return verify(in, PQVP_MESSAGE_FORMATTED);
}

static int verify_mu(const harness_field* in, harness_field* out) {
    (void)out;
    return verify(in, PQVP_MESSAGE_MU);
}

const harness_operation harness_extra_operations[] = {
    {"sign_hedged", sign_hedged},       {"sign_deterministic", sign_deterministic},
    {"sign_internal", sign_internal},   {"sign_mu", sign_mu},
    {"verify_context", verify_context}, {"verify_internal", verify_internal},
    {"verify_mu", verify_mu},           {0},
};
