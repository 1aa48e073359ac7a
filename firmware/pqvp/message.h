/* What is signed, in each of the forms that the signature standards have. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PQVP_MAX_CONTEXT_BYTES 255

typedef enum {
    PQVP_MESSAGE_PURE,      /* The message itself, with a context. */
    PQVP_MESSAGE_DIGEST,    /* Its digest by `prehash`, with a context, as in HashML-DSA. */
    PQVP_MESSAGE_FORMATTED, /* M' of the standard's internal functions. */
    PQVP_MESSAGE_MU,        /* ML-DSA's message representative, computed elsewhere. */
} pqvp_message_form;

/* Each is the last part of the function's object identifier. SHAKE128 gives 32 bytes, and SHAKE256
 * gives 64. */
typedef enum {
    PQVP_PREHASH_NONE,
    PQVP_PREHASH_SHA2_256,
    PQVP_PREHASH_SHA2_384,
    PQVP_PREHASH_SHA2_512,
    PQVP_PREHASH_SHA2_224,
    PQVP_PREHASH_SHA2_512_224,
    PQVP_PREHASH_SHA2_512_256,
    PQVP_PREHASH_SHA3_224,
    PQVP_PREHASH_SHA3_256,
    PQVP_PREHASH_SHA3_384,
    PQVP_PREHASH_SHA3_512,
    PQVP_PREHASH_SHAKE128,
    PQVP_PREHASH_SHAKE256,
} pqvp_prehash;

/* A member that the form does not use must be 0. */
typedef struct {
    pqvp_message_form form;
    const uint8_t* data;
    size_t size;
    const uint8_t* context;
    size_t context_size;
    pqvp_prehash prehash;
} pqvp_message;
