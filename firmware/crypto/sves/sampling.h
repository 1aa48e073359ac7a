/* What SVES derives from hashes, in constant time. A function that returns a word gives the mask
 * for failure, and its output is then of no use. */
#pragma once

#include "crypto/common/sha2.h"
#include "ring.h"

enum { MAX_HASHES = 128 };

/* IGF-2: `count` distinct indices from `hashes` hashes of z and a counter. */
uint32_t sample_indices(int16_t* indices, size_t count, const uint8_t z[SHA256_SIZE],
                        size_t hashes);

/* +1 at the first `plus` indices and -1 at the others. Fails for one that is repeated or too large.
 */
uint32_t to_ternary(polynomial result, const int16_t* indices, size_t count, size_t plus);

/* MGF-TP-1 on R mod 4: trits 0, 1 and 2. */
uint32_t sample_mask(polynomial mask, const polynomial big_r);

/* Of x below 2^15. */
static inline uint32_t third(uint32_t x) {
    return x * 43691 >> 17;
}
