/* SHA-256 on the sha256 block. Times depend on lengths alone.
 * The block keeps its state: after hashing a secret, call sha256_zeroize(). */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/sha256_regs.h"

/* Starts a hash and returns at once, for a caller that sets up the transfers itself. */
static inline void sha256_start(size_t input_size, size_t output_size) {
    SHA256->opcode = SHA256_OPCODE_HASH;
    SHA256->input_length = input_size;
    SHA256->output_length = output_size;
    accel_start(&SHA256->header);
}

/* One part of a message. FIRST and MIDDLE take multiples of 64 bytes, and have no output. */
static inline accel_status sha256_part(sha256_opcode part, void* digest, size_t digest_size,
                                       const void* message, size_t size) {
    SHA256->opcode = part;
    SHA256->input_length = size;
    SHA256->output_length = digest_size;
    return accel_run(&SHA256->header, message, size, digest, digest_size);
}

/* The first 1 to 32 bytes of the digest. They may overlap the message. */
static inline accel_status sha256_hash(void* digest, size_t digest_size, const void* message,
                                       size_t size) {
    return sha256_part(SHA256_OPCODE_HASH, digest, digest_size, message, size);
}

static inline void sha256_zeroize(void) {
    accel_zeroize(&SHA256->header);
}
