/* NTRUEncrypt SVES on the sves block. Keys stay loaded across messages, until sves_zeroize().
 * No time depends on a secret, nor on why a ciphertext is rejected. */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/sves_regs.h"

/* Also chooses the parameter set, and forgets the private key. */
accel_status sves_load_public_key(sves_parameter_set set, const uint8_t* key, size_t size);

/* The positions of +1 in F and then those of -1, as 16-bit big-endian numbers. */
accel_status sves_load_private_key(const uint8_t* key, size_t size);

/* `ct_size` must be the set's. After SVES_ERROR_LOW_WEIGHT or SVES_ERROR_TOO_FEW_HASHES, draw a new
 * b and call again. */
accel_status sves_encrypt(uint8_t* ct, size_t ct_size, const uint8_t* b, size_t b_size,
                          const uint8_t* message, size_t size);

/* `text` gets a length byte, the message and zeros; `text_size` must be the longest message's plus
 * one. With SVES_ERROR_REJECTED, nothing is written. */
accel_status sves_decrypt(uint8_t* text, size_t text_size, const uint8_t* ct, size_t ct_size);

static inline void sves_zeroize(void) {
    accel_zeroize(&SVES->header);
}
