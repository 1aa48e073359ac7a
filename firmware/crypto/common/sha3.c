/* Apart from the sponge, because outside code often brings its own functions of these names. */
#include "crypto/common/sha3.h"

#include "crypto/common/constant_time.h"

static void hash(size_t rate, uint8_t suffix, void* output, size_t output_size, const void* message,
                 size_t size) {
    sponge state;
    sponge_init(&state, rate, suffix);
    sponge_absorb(&state, message, size);
    sponge_squeeze(&state, output, output_size);
    wipe(&state, sizeof state);
}

void sha3_256(uint8_t digest[32], const void* message, size_t size) {
    hash(SHA3_256_RATE, SHA3_SUFFIX, digest, 32, message, size);
}

void sha3_512(uint8_t digest[64], const void* message, size_t size) {
    hash(SHA3_512_RATE, SHA3_SUFFIX, digest, 64, message, size);
}

void shake128(void* output, size_t output_size, const void* message, size_t size) {
    hash(SHAKE128_RATE, SHAKE_SUFFIX, output, output_size, message, size);
}

void shake256(void* output, size_t output_size, const void* message, size_t size) {
    hash(SHAKE256_RATE, SHAKE_SUFFIX, output, output_size, message, size);
}
