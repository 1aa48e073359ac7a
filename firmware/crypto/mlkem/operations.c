/* The harness's operations beyond NIST's API. */
#include "api.h"
#include "apps/harness/harness.h"

static int check_pk(const harness_field* in, harness_field* out) {
    (void)out;
    return MLKEM(check_ek)(in[0].data, in[0].size);
}

static int check_sk(const harness_field* in, harness_field* out) {
    (void)out;
    return MLKEM(check_dk)(in[0].data, in[0].size);
}

const harness_operation harness_extra_operations[] = {
    {"check_pk", check_pk}, {"check_sk", check_sk}, {0}};
