/* The library's hashes as the FIPS 202 back end of mlkem-native. Name this file in both
 * MLK_CONFIG_FIPS202_CUSTOM_HEADER and MLK_CONFIG_FIPS202X4_CUSTOM_HEADER. */
#pragma once

#include "pqvp/hash.h"

/* mlkem-native's hashes cannot give an error, and it would make a key of the zeros that a failed
 * one leaves. So this must not return. */
#ifndef PQVP_FIPS202_FAILED
#include <stdlib.h>
#define PQVP_FIPS202_FAILED(error) abort()
#endif

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136

typedef pqvp_hash_state mlk_shake128ctx;

typedef struct {
    mlk_shake128ctx ways[4];
} mlk_shake128x4ctx;

static inline void pqvp_fips202_check(int status) {
    if (status != 0) {
        PQVP_FIPS202_FAILED(status);
    }
}

static inline void mlk_sha3_256(uint8_t* output, const uint8_t* input, size_t size) {
    pqvp_fips202_check(pqvp_hash(PQVP_SHA3_256, output, 32, input, size));
}

static inline void mlk_sha3_512(uint8_t* output, const uint8_t* input, size_t size) {
    pqvp_fips202_check(pqvp_hash(PQVP_SHA3_512, output, 64, input, size));
}

static inline void mlk_shake256(uint8_t* output, size_t output_size, const uint8_t* input,
                                size_t size) {
    pqvp_fips202_check(pqvp_hash(PQVP_SHAKE256, output, output_size, input, size));
}

static inline void mlk_shake128_init(mlk_shake128ctx* state) {
    pqvp_fips202_check(pqvp_hash_start(state, PQVP_SHAKE128));
}

static inline void mlk_shake128_absorb_once(mlk_shake128ctx* state, const uint8_t* input,
                                            size_t size) {
    mlk_shake128_init(state);
    pqvp_fips202_check(pqvp_hash_absorb(state, input, size));
}

static inline void mlk_shake128_squeezeblocks(uint8_t* output, size_t blocks,
                                              mlk_shake128ctx* state) {
    pqvp_fips202_check(pqvp_hash_squeeze(state, output, blocks * SHAKE128_RATE));
}

static inline void mlk_shake128_release(mlk_shake128ctx* state) {
    pqvp_hash_wipe(state);
}

/* There is one block, so the four ways take turns. */

static inline void mlk_shake256x4(uint8_t* out0, uint8_t* out1, uint8_t* out2, uint8_t* out3,
                                  size_t output_size, const uint8_t* in0, const uint8_t* in1,
                                  const uint8_t* in2, const uint8_t* in3, size_t size) {
    mlk_shake256(out0, output_size, in0, size);
    mlk_shake256(out1, output_size, in1, size);
    mlk_shake256(out2, output_size, in2, size);
    mlk_shake256(out3, output_size, in3, size);
}

static inline void mlk_shake128x4_init(mlk_shake128x4ctx* state) {
    for (unsigned way = 0; way < 4; ++way) {
        mlk_shake128_init(&state->ways[way]);
    }
}

static inline void mlk_shake128x4_absorb_once(mlk_shake128x4ctx* state, const uint8_t* in0,
                                              const uint8_t* in1, const uint8_t* in2,
                                              const uint8_t* in3, size_t size) {
    mlk_shake128_absorb_once(&state->ways[0], in0, size);
    mlk_shake128_absorb_once(&state->ways[1], in1, size);
    mlk_shake128_absorb_once(&state->ways[2], in2, size);
    mlk_shake128_absorb_once(&state->ways[3], in3, size);
}

static inline void mlk_shake128x4_squeezeblocks(uint8_t* out0, uint8_t* out1, uint8_t* out2,
                                                uint8_t* out3, size_t blocks,
                                                mlk_shake128x4ctx* state) {
    mlk_shake128_squeezeblocks(out0, blocks, &state->ways[0]);
    mlk_shake128_squeezeblocks(out1, blocks, &state->ways[1]);
    mlk_shake128_squeezeblocks(out2, blocks, &state->ways[2]);
    mlk_shake128_squeezeblocks(out3, blocks, &state->ways[3]);
}

static inline void mlk_shake128x4_release(mlk_shake128x4ctx* state) {
    for (unsigned way = 0; way < 4; ++way) {
        mlk_shake128_release(&state->ways[way]);
    }
}
