/* H and G by SHA-3, in software. */
#include "crypto/common/sha3.h"
#include "symmetric.h"

void hash_h(uint8_t digest[32], const uint8_t* message, size_t size) {
    sha3_256(digest, message, size);
}

void hash_g(uint8_t digest[64], const uint8_t* message, size_t size) {
    sha3_512(digest, message, size);
}

int hashes_end(void) {
    return 0;
}
