#include "library/primitives.h"

/* Under the library's names. */
#include "crypto/common/aes256.c"

int pqvp_primitive_keystream(void* output, size_t size, const uint8_t key[32],
                             const uint8_t counter[16]) {
    aes256_ctr(output, size, key, counter);
    return 0;
}
