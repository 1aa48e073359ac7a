/* AES in counter mode on the aes block. A counter is a 16-byte big-endian number.
 * Times depend on lengths alone. The key stays in the block until aes_zeroize(). */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/aes_regs.h"

enum { AES_COUNTER_SIZE = 16 };

/* Starts a command and returns at once, for a caller that sets up the transfers itself. */
static inline void aes_start(aes_opcode opcode, size_t length) {
    AES->opcode = opcode;
    AES->length = length;
    accel_start(&AES->header);
}

/* `size` is 16 or 32. */
accel_status aes_load_key(const void* key, size_t size);

/* `size` is at least 1. */
accel_status aes_keystream(void* output, size_t size, const uint8_t counter[AES_COUNTER_SIZE]);

/* Encrypts or decrypts at least one byte. `output` may be `input`. */
accel_status aes_crypt(void* output, const void* input, size_t size,
                       const uint8_t counter[AES_COUNTER_SIZE]);

static inline void aes_zeroize(void) {
    accel_zeroize(&AES->header);
}
