#pragma once

#include "library/internal.h"

static inline void start_sponge(sponge* state, pqvp_hash_function function) {
    sponge_init(state, rate_of(function), function <= PQVP_SHA3_512 ? SHA3_SUFFIX : SHAKE_SUFFIX);
}

static inline void run_sponge(sponge* state, void* output, size_t output_size, const void* message,
                              size_t size) {
    if (size != 0) {
        sponge_absorb(state, message, size);
    }
    if (output_size != 0) {
        sponge_squeeze(state, output, output_size);
    }
}
