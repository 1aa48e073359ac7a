/* SHA-512 on the sha512 block. Times depend on lengths alone.
 * The block keeps its state: after hashing a secret, call sha512_zeroize(). */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/sha512_regs.h"

/* Starts a hash and returns at once, for a caller that sets up the transfers itself. */
static inline void sha512_start(size_t input_size, size_t output_size) {
    SHA512->opcode = SHA512_OPCODE_HASH;
    SHA512->input_length = input_size;
    SHA512->output_length = output_size;
    accel_start(&SHA512->header);
}

/* One part of a message. FIRST and MIDDLE take multiples of 128 bytes, and have no output. */
static inline accel_status sha512_part(sha512_opcode part, void* digest, size_t digest_size,
                                       const void* message, size_t size) {
    SHA512->opcode = part;
    SHA512->input_length = size;
    SHA512->output_length = digest_size;
    return accel_run(&SHA512->header, message, size, digest, digest_size);
}

/* The first 1 to 64 bytes of the digest. They may overlap the message. */
static inline accel_status sha512_hash(void* digest, size_t digest_size, const void* message,
                                       size_t size) {
    return sha512_part(SHA512_OPCODE_HASH, digest, digest_size, message, size);
}

static inline void sha512_zeroize(void) {
    accel_zeroize(&SHA512->header);
}
