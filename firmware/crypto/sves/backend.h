/* What sw.c does on the CPU, and hw.c on the sves block. */
#pragma once

#include <stdbool.h>

#include "api.h"

typedef enum { ATTEMPT_DONE, ATTEMPT_AGAIN, ATTEMPT_FAILED } attempt;

attempt backend_encrypt(uint8_t* ct, const uint8_t* b, const uint8_t* message, size_t size,
                        const uint8_t* pk);

/* If the ciphertext is valid, `text` gets a length byte, the message, and zeros. */
bool backend_decrypt(uint8_t text[1 + SVES_MAX_MESSAGE], const uint8_t* ct, const uint8_t* sk,
                     const uint8_t* pk);
