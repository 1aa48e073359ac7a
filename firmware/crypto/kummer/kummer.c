#include "backend.h"
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"

static const uint8_t generator[KUMMER_POINT_BYTES] = {
    0x48, 0x1a, 0x93, 0x4e, 0xa6, 0x51, 0xb3, 0xae, 0xe7, 0xc2, 0x49, 0x20, 0xdc, 0xc3, 0xe0, 0x1b,
    0xdf, 0x36, 0x7e, 0xe0, 0x18, 0x98, 0x65, 0x64, 0x30, 0xa6, 0xab, 0x8e, 0xcd, 0x16, 0xb4, 0x23,
    0x1e, 0x44, 0x15, 0x72, 0x05, 0x3d, 0xae, 0xc7, 0x4d, 0xa2, 0x47, 0x44, 0x38, 0x5c, 0xb3, 0x5d};

/* From 1 to p - 1. The point is public. */
static bool is_in_range(const uint8_t element[KUMMER_ELEMENT_BYTES]) {
    const uint8_t top = element[KUMMER_ELEMENT_BYTES - 1];
    uint8_t any = top;
    uint8_t all = top | 0x80;
    for (int i = 0; i < KUMMER_ELEMENT_BYTES - 1; ++i) {
        any |= element[i];
        all &= element[i];
    }
    return top < 0x80 && any != 0 && all != 0xff;
}

int kummer_scalarmult(uint8_t result[KUMMER_POINT_BYTES], const uint8_t scalar[KUMMER_SCALAR_BYTES],
                      const uint8_t point[KUMMER_POINT_BYTES]) {
    static const _Alignas(4) uint8_t zeros[KUMMER_POINT_BYTES];
    if (!is_in_range(point) || !is_in_range(point + KUMMER_ELEMENT_BYTES) ||
        !is_in_range(point + 2 * KUMMER_ELEMENT_BYTES) || !kummer_ladder(result, scalar, point)) {
        memset(result, 0, KUMMER_POINT_BYTES);
        return -1;
    }
    /* A zero coordinate wraps to zeros. The caller learns of that refusal anyway. */
    return declassified(ct_differ(result, zeros, sizeof zeros)) ? 0 : -1;
}

int kummer_keypair(uint8_t public_key[KUMMER_POINT_BYTES], uint8_t secret[KUMMER_SCALAR_BYTES]) {
    const int status = randombytes(secret, KUMMER_SCALAR_BYTES) != 0
                           ? wipe_if_failed(-1, public_key, KUMMER_POINT_BYTES)
                           : kummer_scalarmult(public_key, secret, generator);
    return wipe_if_failed(status, secret, KUMMER_SCALAR_BYTES);
}
