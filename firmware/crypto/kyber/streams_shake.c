/* The streams of round 1: SHAKE, in software. */
#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"
#include "symmetric.h"

static sponge state;

void xof_begin(const uint8_t rho[32], uint8_t first, uint8_t second) {
    sponge_init(&state, SHAKE128_RATE, SHAKE_SUFFIX);
    sponge_absorb(&state, rho, 32);
    sponge_absorb(&state, (const uint8_t[]){first, second}, 2);
}

void xof_read(uint8_t piece[XOF_PIECE_BYTES]) {
    sponge_squeeze(&state, piece, XOF_PIECE_BYTES);
}

void prf(uint8_t* output, size_t size, const uint8_t key[32], uint8_t nonce) {
    sponge_init(&state, SHAKE256_RATE, SHAKE_SUFFIX);
    sponge_absorb(&state, key, 32);
    sponge_absorb(&state, &nonce, 1);
    sponge_squeeze(&state, output, size);
}

int streams_end(void) {
    wipe(&state, sizeof state);
    return 0;
}
