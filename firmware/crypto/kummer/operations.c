/* The harness's operations. */
#include "apps/harness/harness.h"
#include "crypto/common/constant_time.h"
#include "kummer.h"

static int scalarmult(const harness_field* in, harness_field* out) {
    return IN_REGION(REGION_SCALARMULT, kummer_scalarmult(out[0].data, in[0].data, in[1].data));
}

const char harness_scheme_name[] = "Kummer";

const harness_operation harness_operations[] = {{"scalarmult", scalarmult}, {0}};

/* A Diffie-Hellman exchange. */
bool harness_self_test(void) {
    uint8_t secrets[2][KUMMER_SCALAR_BYTES];
    uint8_t keys[2][KUMMER_POINT_BYTES];
    uint8_t shared[2][KUMMER_POINT_BYTES];

    int status = 0;
    for (int i = 0; i < 2; ++i) {
        status |= IN_REGION(REGION_KEYGEN, kummer_keypair(keys[i], secrets[i]));
    }
    declassify(keys, sizeof keys); /* They are published. */
    for (int i = 0; i < 2; ++i) {
        status |= IN_REGION(REGION_SCALARMULT, kummer_agree(shared[i], secrets[i], keys[1 - i]));
    }
    const uint32_t differ = ct_differ(shared[0], shared[1], KUMMER_POINT_BYTES);
    return status == 0 && !declassified(differ); /* The verdict. */
}
