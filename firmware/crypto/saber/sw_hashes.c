/* The KEM's hashes on the CPU. */
#include "backend.h"
#include "crypto/common/sha3.h"

int saber_hash_h(uint8_t digest[32], const uint8_t* message, size_t size) {
    sha3_256(digest, message, size);
    return 0;
}

int saber_hash_g(uint8_t digest[64], const uint8_t message[64]) {
    sha3_512(digest, message, 64);
    return 0;
}

void saber_finish(void) {}
