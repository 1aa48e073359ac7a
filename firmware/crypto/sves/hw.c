#include "backend.h"
#include "bsp/needs.h"
#include "drivers/sves.h"

static accel_status load_public_key(const uint8_t* pk) {
    /* With fewer, more than one valid ciphertext in a hundred is rejected. */
    NEEDS_AT_LEAST(sves.index_hashes, SVES_N == 1087 ? 8 : 10);
    NEEDS_AT_LEAST(sves.mask_hashes, SVES_N == 1087 ? 8 : 11);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    return sves_load_public_key(
        SVES_N == 1087 ? SVES_PARAMETER_SET_EES1087EP1 : SVES_PARAMETER_SET_EES1499EP1, pk,
        CRYPTO_PUBLICKEYBYTES);
}

attempt backend_encrypt(uint8_t* ct, const uint8_t* b, const uint8_t* message, size_t size,
                        const uint8_t* pk) {
    /* The block wipes the message after each command, and the key is public. */
    accel_status status = load_public_key(pk);
    if (status == ACCEL_OK) {
        status = sves_encrypt(ct, CRYPTO_CIPHERTEXTBYTES, b, SVES_RANDOM_BYTES, message, size);
    }
    if (status == SVES_ERROR_LOW_WEIGHT || status == SVES_ERROR_TOO_FEW_HASHES) {
        return ATTEMPT_AGAIN;
    }
    return status == ACCEL_OK ? ATTEMPT_DONE : ATTEMPT_FAILED;
}

bool backend_decrypt(uint8_t text[1 + SVES_MAX_MESSAGE], const uint8_t* ct, const uint8_t* sk,
                     const uint8_t* pk) {
    const bool valid =
        load_public_key(pk) == ACCEL_OK &&
        sves_load_private_key(sk, CRYPTO_SECRETKEYBYTES) == ACCEL_OK &&
        sves_decrypt(text, 1 + SVES_MAX_MESSAGE, ct, CRYPTO_CIPHERTEXTBYTES) == ACCEL_OK;
    sves_zeroize();
    return valid;
}
