/* The forms of a message, for any signature scheme. */
#pragma once

#include <stdbool.h>

#include "pqvp/message.h"
#include "pqvp/mldsa.h"

/* In DER: 2.16.840.1.101.3.4.2, and the function's number. */
#define PREHASH_IDENTIFIER(prehash) \
    { 6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, (uint8_t)(prehash) }

static inline pqvp_message pure_message(const uint8_t* data, size_t size, const uint8_t* context,
                                        size_t context_size) {
    return (pqvp_message){PQVP_MESSAGE_PURE, data, size, context, context_size, PQVP_PREHASH_NONE};
}

static inline bool is_digest_by(pqvp_prehash prehash, size_t size) {
    static const uint8_t sizes[] = {32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};
    const unsigned index = (unsigned)prehash - PQVP_PREHASH_SHA2_256;
    return index < sizeof sizes && size == sizes[index];
}

static inline bool is_well_formed(const pqvp_message* message) {
    const bool context_fits = message->context_size <= PQVP_MAX_CONTEXT_BYTES;
    const bool is_bare = message->context_size == 0 && message->prehash == PQVP_PREHASH_NONE;
    switch (message->form) {
        case PQVP_MESSAGE_PURE: return context_fits && message->prehash == PQVP_PREHASH_NONE;
        case PQVP_MESSAGE_DIGEST:
            return context_fits && is_digest_by(message->prehash, message->size);
        case PQVP_MESSAGE_FORMATTED: return is_bare;
        case PQVP_MESSAGE_MU: return is_bare && message->size == PQVP_MLDSA_MU_BYTES;
        default: return false;
    }
}
