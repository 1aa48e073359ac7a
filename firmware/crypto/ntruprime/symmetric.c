#include "symmetric.h"

#include "bsp/needs.h"
#include "crypto/common/aes256.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/sha2.h"
#include "crypto/poly/poly.h"
#include "drivers/aes.h"
#include "drivers/sha512.h"

static const uint8_t first_counter[AES_COUNTER_SIZE];

#if POLY_HW

void prime_hash(uint8_t digest[PRIME_HASH_BYTES], hash_domain domain, const uint8_t* first,
                size_t first_size, const uint8_t* second, size_t second_size) {
    uint8_t prefix = (uint8_t)domain;
    const bool joins = second_size != 0;
    const dma_descriptor parts[] = {
        {&prefix, SHA512, 1 | DMA_JOIN, &parts[1]},
        {first, SHA512, first_size | (joins ? DMA_JOIN : 0), joins ? &parts[2] : NULL},
        {second, SHA512, second_size, NULL}};
    dma_drain(SHA512, digest, PRIME_HASH_BYTES);
    dma_start_chain(DMA_FEED, parts);
    sha512_start(1 + first_size + second_size, PRIME_HASH_BYTES);
    poly_note(accel_finish(&SHA512->header));
    wipe(&prefix, sizeof prefix);
}

void prime_expand(uint32_t words[PRIME_P], const uint8_t key[PRIME_SEED_BYTES]) {
    poly_note(aes_load_key(key, PRIME_SEED_BYTES));
    poly_note(aes_keystream(words, PRIME_P * sizeof *words, first_counter));
    aes_zeroize();
}

int prime_finish(void) {
    NEEDS_BLOCK(sha512);
    NEEDS_AT_LEAST(sort.capacity, PRIME_P);
    if (!PRIME_STREAMLINED) {
        NEEDS_BLOCK(aes);
    }
    sha512_zeroize();
    return poly_finish();
}

#else

void prime_hash(uint8_t digest[PRIME_HASH_BYTES], hash_domain domain, const uint8_t* first,
                size_t first_size, const uint8_t* second, size_t second_size) {
    _Alignas(8) uint8_t joined[PRIME_HASH_BYTES + CRYPTO_CIPHERTEXTBYTES];
    if (second_size != 0) {
        memcpy(joined, first, first_size);
        memcpy(joined + first_size, second, second_size);
    }
    sha512_prefixed(joined, (uint8_t)domain, second_size != 0 ? joined : first,
                    first_size + second_size);
    memcpy(digest, joined, PRIME_HASH_BYTES);
    wipe(joined, SHA512_SIZE);
}

void prime_expand(uint32_t words[PRIME_P], const uint8_t key[PRIME_SEED_BYTES]) {
    aes256_ctr(words, PRIME_P * sizeof *words, key, first_counter);
}

int prime_finish(void) {
    return poly_finish();
}

#endif
