#include "api.h"
#include "backend.h"
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"

/* Under a real key the first attempt succeeds. Under h = 0, some messages never do. */
enum { MAX_ATTEMPTS = 64 };

int pke_encrypt(uint8_t* ct, uint8_t b[SVES_RANDOM_BYTES], const uint8_t* message, size_t size,
                const uint8_t* pk) {
    attempt outcome = size <= SVES_MAX_MESSAGE ? ATTEMPT_AGAIN : ATTEMPT_FAILED;
    for (int i = 0; i < MAX_ATTEMPTS && outcome == ATTEMPT_AGAIN; i++) {
        outcome = randombytes(b, SVES_RANDOM_BYTES) == 0 ? backend_encrypt(ct, b, message, size, pk)
                                                         : ATTEMPT_FAILED;
    }
    const int status = wipe_if_failed(outcome != ATTEMPT_DONE, ct, CRYPTO_CIPHERTEXTBYTES);
    return wipe_if_failed(status, b, SVES_RANDOM_BYTES);
}

int pke_decrypt(uint8_t message[SVES_MAX_MESSAGE], size_t* size, const uint8_t* ct,
                const uint8_t* sk, const uint8_t* pk) {
    /* The message follows its length byte, and is aligned for a quick copy. */
    _Alignas(8) uint8_t buffer[8 + SVES_MAX_MESSAGE];
    uint8_t* const text = buffer + 7;
    if (!backend_decrypt(text, ct, sk, pk)) {
        return wipe_if_failed(1, buffer, sizeof buffer);
    }
    *size = declassified(text[0]); /* The caller is told the length of a valid message. */
    memcpy(message, text + 1, *size);
    wipe(buffer, sizeof buffer);
    return 0;
}
