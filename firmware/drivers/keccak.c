#include "drivers/keccak.h"

static accel_status run(keccak_opcode opcode, void* output, size_t output_size, const void* message,
                        size_t size) {
    KECCAK->opcode = opcode;
    KECCAK->input_length = size;
    KECCAK->output_length = output_size;
    return accel_run(&KECCAK->header, message, size, output, output_size);
}

accel_status keccak_hash(keccak_mode mode, void* output, size_t output_size, const void* message,
                         size_t size) {
    KECCAK->mode = mode;
    return run(KECCAK_OPCODE_HASH, output, output_size, message, size);
}

accel_status keccak_resume(void* output, size_t output_size, const void* message, size_t size) {
    return run(KECCAK_OPCODE_RESUME, output, output_size, message, size);
}

accel_status keccak_save(void* state) {
    return run(KECCAK_OPCODE_SAVE, state, KECCAK_STATE_SIZE, NULL, 0);
}

accel_status keccak_restore(keccak_mode mode, const void* state, size_t absorbed, size_t squeezed) {
    KECCAK->opcode = KECCAK_OPCODE_RESTORE;
    KECCAK->mode = mode;
    KECCAK->input_length = absorbed;
    KECCAK->output_length = squeezed;
    return accel_run(&KECCAK->header, state, KECCAK_STATE_SIZE, NULL, 0);
}
