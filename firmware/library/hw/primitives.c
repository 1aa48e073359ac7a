#include "library/primitives.h"

#include "drivers/aes.h"
#include "library/hw/modes.h"

static int wipe_sponge(accel_status status) {
    keccak_zeroize();
    return error_of(status);
}

int pqvp_primitive_hash(pqvp_hash_function function, void* output, size_t output_size,
                        const void* message, size_t size) {
    return wipe_sponge(keccak_hash(mode_of(function), output, output_size, message, size));
}

int pqvp_primitive_resume(pqvp_hash_state* state, void* output, size_t output_size,
                          const void* message, size_t size) {
    const size_t squeezed = state->phase == HASH_SQUEEZING ? state->position : 0;
    const size_t absorbed = state->position - squeezed;
    accel_status status =
        keccak_restore(mode_of(state->function), state->lanes, absorbed, squeezed);
    if (status == ACCEL_OK) {
        status = keccak_resume(output, output_size, message, size);
    }
    if (status == ACCEL_OK) {
        status = keccak_save(state->lanes);
    }
    const size_t passed = output_size != 0 ? squeezed + output_size : absorbed + size;
    state->position = (uint8_t)((passed - 1) % rate_of(state->function) + 1);
    return wipe_sponge(status);
}

int pqvp_primitive_keystream(void* output, size_t size, const uint8_t key[32],
                             const uint8_t counter[16]) {
    accel_status status = aes_load_key(key, 32);
    if (status == ACCEL_OK) {
        status = aes_keystream(output, size, counter);
    }
    aes_zeroize();
    return error_of(status);
}
