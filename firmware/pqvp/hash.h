/* SHA-3 and SHAKE (FIPS 202). */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* SHA-3 gives at most its digest. */
typedef enum { PQVP_SHA3_256, PQVP_SHA3_512, PQVP_SHAKE128, PQVP_SHAKE256 } pqvp_hash_function;

int pqvp_hash(pqvp_hash_function function, void* output, size_t output_size, const void* message,
              size_t size);

/* A hash in parts. Between calls all of it is here and none in the block, so any number may be
 * under way, and a copy is a snapshot. After an error or a wipe, calls fail until the next start.
 */
typedef struct {
    uint64_t lanes[25];
    uint8_t function;
    uint8_t phase;
    uint8_t position;
} pqvp_hash_state;

int pqvp_hash_start(pqvp_hash_state* state, pqvp_hash_function function);

/* Not once a byte has been squeezed. */
int pqvp_hash_absorb(pqvp_hash_state* state, const void* data, size_t size);
int pqvp_hash_squeeze(pqvp_hash_state* state, void* output, size_t size);

void pqvp_hash_wipe(pqvp_hash_state* state);

#ifdef __cplusplus
}
#endif
