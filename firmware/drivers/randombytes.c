/* The scheme harness has a randombytes() of its own, and then this file is not linked. */
#include "crypto/common/randombytes.h"

#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"
#include "drivers/trng.h"

/* 1,024 samples hold 512 bits of entropy, twice the strength of SHAKE256, and fit in one block. */
enum { SEED_WORDS = 32 };

int randombytes(uint8_t* output, size_t size) {
    uint32_t seed[SEED_WORDS];
    const bool healthy = trng_read(seed, SEED_WORDS);
    if (healthy) {
        shake256(output, size, seed, sizeof seed);
    } else {
        memset(output, 0, size);
    }
    wipe(seed, sizeof seed);
    mark_secret(output, size);
    return healthy ? 0 : -1;
}
