/* The streams of the card's variant: AES-256 in counter mode, on the aes block. */
#include <string.h>

#include "bsp/needs.h"
#include "drivers/aes.h"
#include "symmetric.h"

static accel_status failure;
static uint8_t counter[AES_COUNTER_SIZE];

static void note(accel_status status) {
    failure = failure != ACCEL_OK ? failure : status;
}

void xof_begin(const uint8_t rho[32], uint8_t first, uint8_t second) {
    note(aes_load_key(rho, 32));
    memset(counter, 0, sizeof counter);
    counter[0] = first;
    counter[1] = second;
}

void xof_read(uint8_t piece[XOF_PIECE_BYTES]) {
    note(aes_keystream(piece, XOF_PIECE_BYTES, counter));
    if (failure != ACCEL_OK) {
        memset(piece, 0, XOF_PIECE_BYTES); /* So that rejection sampling ends. */
    }
    /* An entry takes about 35 blocks, and never 256. */
    counter[AES_COUNTER_SIZE - 1] += XOF_PIECE_BYTES / AES_COUNTER_SIZE;
}

void prf(uint8_t* output, size_t size, const uint8_t key[32], uint8_t nonce) {
    xof_begin(key, nonce, 0);
    note(aes_keystream(output, size, counter));
}

int streams_end(void) {
    NEEDS_BLOCK(aes);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    const accel_status status = failure;
    failure = ACCEL_OK;
    aes_zeroize();
    return (int)status;
}
