#include "library/primitives.h"

/* Other tasks get the block after so many bytes, which take it 5,000 to 7,500 cycles. */
enum { TURN_BYTES = 16384 };

static bool can_give(pqvp_hash_function function, size_t given, size_t more) {
    const size_t digest_size = function == PQVP_SHA3_256 ? 32 : 64;
    return function == PQVP_SHAKE128 || function == PQVP_SHAKE256 ||
           ((unsigned)function <= PQVP_SHA3_512 && more <= digest_size - given);
}

static size_t turn_of(size_t size) {
    return size < TURN_BYTES ? size : TURN_BYTES;
}

static int take_turn(pqvp_hash_state* state, void* output, size_t output_size, const void* message,
                     size_t size) {
    return take_blocks()
               ? release_blocks(pqvp_primitive_resume(state, output, output_size, message, size))
               : PQVP_ERROR_BUSY;
}

int pqvp_hash_start(pqvp_hash_state* state, pqvp_hash_function function) {
    const bool is_known = can_give(function, 0, 0);
    *state =
        (pqvp_hash_state){.function = function, .phase = is_known ? HASH_ABSORBING : HASH_WIPED};
    return is_known ? 0 : PQVP_ERROR_INPUT;
}

int pqvp_hash_absorb(pqvp_hash_state* state, const void* data, size_t size) {
    int status = state->phase == HASH_ABSORBING ? 0 : PQVP_ERROR_INPUT;
    for (size_t done = 0; status == 0 && done < size; done += TURN_BYTES) {
        status = take_turn(state, NULL, 0, (const uint8_t*)data + done, turn_of(size - done));
    }
    return wipe_if_failed(status, state, sizeof *state);
}

int pqvp_hash_squeeze(pqvp_hash_state* state, void* output, size_t size) {
    const size_t given = state->phase == HASH_SQUEEZING ? state->position : 0;
    int status =
        state->phase != HASH_WIPED && can_give(state->function, given, size) ? 0 : PQVP_ERROR_INPUT;
    for (size_t done = 0; status == 0 && done < size; done += TURN_BYTES) {
        status = take_turn(state, (uint8_t*)output + done, turn_of(size - done), NULL, 0);
        state->phase = HASH_SQUEEZING;
    }
    return wipe_if_failed(wipe_if_failed(status, state, sizeof *state), output, size);
}

void pqvp_hash_wipe(pqvp_hash_state* state) {
    wipe(state, sizeof *state);
}

int pqvp_hash(pqvp_hash_function function, void* output, size_t output_size, const void* message,
              size_t size) {
    int status;
    if (!can_give(function, 0, output_size)) {
        status = PQVP_ERROR_INPUT;
    } else if (size <= TURN_BYTES && output_size <= TURN_BYTES) {
        status =
            take_blocks()
                ? release_blocks(pqvp_primitive_hash(function, output, output_size, message, size))
                : PQVP_ERROR_BUSY;
    } else {
        pqvp_hash_state state;
        pqvp_hash_start(&state, function);
        status = pqvp_hash_absorb(&state, message, size);
        if (status == 0) {
            status = pqvp_hash_squeeze(&state, output, output_size);
        }
        pqvp_hash_wipe(&state);
    }
    return wipe_if_failed(status, output, output_size);
}
