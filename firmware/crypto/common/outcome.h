/* How an operation ends: it gives its status, and if that is not 0, zeros in all its outputs. */
#pragma once

#include "crypto/common/constant_time.h"

static inline int wipe_if_failed(int status, void* output, size_t size) {
    if (__builtin_expect(status != 0, 0)) {
        wipe(output, size);
    }
    return status;
}

/* These take their sizes from the scheme's api.h. */
#define KEYPAIR_OUTCOME(status, pk, sk) \
    wipe_if_failed(wipe_if_failed(status, pk, CRYPTO_PUBLICKEYBYTES), sk, CRYPTO_SECRETKEYBYTES)
#define ENCAPS_OUTCOME(status, ct, ss) \
    wipe_if_failed(wipe_if_failed(status, ct, CRYPTO_CIPHERTEXTBYTES), ss, CRYPTO_BYTES)
#define DECAPS_OUTCOME(status, ss) wipe_if_failed(status, ss, CRYPTO_BYTES)
