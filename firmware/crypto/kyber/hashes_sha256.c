/* H and G on the sha256 block. G(x) is H(0 || x) || H(1 || x). */
#include "bsp/needs.h"
#include "crypto/common/constant_time.h"
#include "drivers/sha256.h"
#include "symmetric.h"

static accel_status failure;

void hash_h(uint8_t digest[32], const uint8_t* message, size_t size) {
    const accel_status status = sha256_hash(digest, 32, message, size);
    failure = failure != ACCEL_OK ? failure : status;
}

void hash_g(uint8_t digest[64], const uint8_t* message, size_t size) {
    uint8_t prefixed[1 + 64];
    memcpy(prefixed + 1, message, size);
    for (prefixed[0] = 0; prefixed[0] < 2; ++prefixed[0], digest += 32) {
        hash_h(digest, prefixed, 1 + size);
    }
    wipe(prefixed, sizeof prefixed);
}

int hashes_end(void) {
    NEEDS_BLOCK(sha256);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    const accel_status status = failure;
    failure = ACCEL_OK;
    sha256_zeroize();
    return (int)status;
}
