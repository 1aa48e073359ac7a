/* SHA-3, SHAKE and cSHAKE on the keccak block. Times depend on lengths alone.
 * The sponge keeps its state: after hashing a secret, call keccak_zeroize(). */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/keccak_regs.h"

/* Starts a hash and returns at once, for a caller that sets up the transfers itself. */
static inline void keccak_start(keccak_mode mode, size_t input_size, size_t output_size) {
    KECCAK->opcode = KECCAK_OPCODE_HASH;
    KECCAK->mode = mode;
    KECCAK->input_length = input_size;
    KECCAK->output_length = output_size;
    accel_start(&KECCAK->header);
}

/* The output may overlap the message. With no output, the message can go on in keccak_resume(). */
accel_status keccak_hash(keccak_mode mode, void* output, size_t output_size, const void* message,
                         size_t size);

/* Absorbs more, and then squeezes more. Once a byte has been squeezed, `size` must be 0. */
accel_status keccak_resume(void* output, size_t output_size, const void* message, size_t size);

enum { KECCAK_STATE_SIZE = 200 };

accel_status keccak_save(void* state);

/* For keccak_resume() to go on from a saved state. `absorbed` or `squeezed` is the position in its
 * current block, up to the rate, and the other is 0. */
accel_status keccak_restore(keccak_mode mode, const void* state, size_t absorbed, size_t squeezed);

static inline void keccak_zeroize(void) {
    accel_zeroize(&KECCAK->header);
}
