/* The software backend: its state, the hashes, and the sampler that both standards share. */
#include "crypto/fips/sw.h"

#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"

/* Deeper than any call that the schemes make. */
#ifndef STACK_TO_WIPE
#define STACK_TO_WIPE 4096
#endif

int32_t poly_slots[POLY_SLOTS][POLY_N];
static sponge state;

void backend_begin(void) {
    arithmetic_begin();
}

int backend_end(void) {
    wipe(poly_slots, sizeof poly_slots[0] * (POLY_SLOTS - POLY_MATRIX_SLOTS));
    wipe(&state, sizeof state);

    /* Where our callers' callees kept buffers and spilled registers. */
    uint32_t dead_frames[STACK_TO_WIPE / sizeof(uint32_t)];
    wipe(dead_frames, sizeof dead_frames);
    return arithmetic_end();
}

void hash(hash_function function, void* output, size_t output_size, const void* message,
          size_t size) {
    static const uint8_t rates[] = {[HASH_SHA3_256] = SHA3_256_RATE,
                                    [HASH_SHA3_512] = SHA3_512_RATE,
                                    [HASH_SHAKE128] = SHAKE128_RATE,
                                    [HASH_SHAKE256] = SHAKE256_RATE};
    sponge_init(&state, rates[function], function < HASH_SHAKE128 ? SHA3_SUFFIX : SHAKE_SUFFIX);
    hash_more(output, output_size, message, size);
}

void hash_more(void* output, size_t output_size, const void* message, size_t size) {
    if (size != 0) {
        sponge_absorb(&state, message, size);
    }
    if (output_size != 0) {
        sponge_squeeze(&state, output, output_size);
    }
}

void poly_sample_uniform(slot result, const uint8_t seed[34]) {
    _Alignas(8) uint8_t block[SHAKE128_RATE];
    int32_t* next = poly_slots[result];
    const int32_t* const end = next + POLY_N;

    before_filling(result);
    hash(HASH_SHAKE128, NULL, 0, seed, 34);
    while (next != end) {
        hash_more(block, sizeof block, NULL, 0);
        for (const uint8_t* b = block; b != block + sizeof block && next != end; b += 3) {
            const int32_t three_bytes = b[0] | b[1] << 8 | b[2] << 16;
#ifdef MLKEM_K
            *next = three_bytes & 0xfff;
            next += *next < POLY_Q;
            if (next != end) {
                *next = three_bytes >> 12;
                next += *next < POLY_Q;
            }
#else
            *next = three_bytes & 0x7fffff;
            next += *next < POLY_Q;
#endif
        }
    }
}
