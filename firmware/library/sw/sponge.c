#include "library/sw/sponge.h"

#include "library/primitives.h"

/* Under the library's names. */
#include "crypto/common/sponge.c"
#ifdef __riscv_zbkb
#include "library/sw/keccak_interleaved.h"
#else
#include "crypto/common/keccak_f1600.c"
#endif

int pqvp_primitive_hash(pqvp_hash_function function, void* output, size_t output_size,
                        const void* message, size_t size) {
    sponge working;
    start_sponge(&working, function);
    run_sponge(&working, output, output_size, message, size);
    return 0;
}

int pqvp_primitive_resume(pqvp_hash_state* state, void* output, size_t output_size,
                          const void* message, size_t size) {
    sponge working;
    start_sponge(&working, state->function);
    memcpy(working.lanes, state->lanes, sizeof state->lanes);
    working.position = state->position;
    if (state->phase == HASH_SQUEEZING) {
        working.suffix = 0;
    }
    run_sponge(&working, output, output_size, message, size);
    memcpy(state->lanes, working.lanes, sizeof state->lanes);
    state->position = (uint8_t)working.position;
    return 0;
}
