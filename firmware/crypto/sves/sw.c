#include "backend.h"
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "packing.h"
#include "sampling.h"

enum {
    L = SVES_RANDOM_BYTES,
    OID_SIZE = 3,
    PAIRS = (SVES_N + 1) / 2,
    FORMATTED_SIZE = (3 * PAIRS + 7) / 8,
    SDATA_BLOCKS = (OID_SIZE + SVES_MAX_MESSAGE + 2 * L + 8) / SHA256_BLOCK_SIZE + 1,
};

typedef struct {
    uint8_t formatted[FORMATTED_SIZE]; /* b, the length, the message, and zeros. */
    uint8_t z[SHA256_SIZE];
    int16_t indices[2 * SVES_D];
    int16_t pairs[PAIRS];
    int16_t trits[SVES_N + 1];
    polynomial sparse, e, big_r;
} workspace;

static uint32_t mod3(uint32_t x) {
    return x - 3 * third(x);
}

/* 2 becomes -1. */
static int32_t lift(uint32_t trit) {
    return (int32_t)trit - 3 * (int32_t)(trit >> 1);
}

/* The mask for "some trit occurs fewer than d times". The 1s add 1 to `sum`, and the 2s add 2. */
static uint32_t is_lopsided(const int16_t* trits) {
    uint32_t sum = 0;
    uint32_t twos = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < SVES_N; i++) {
        sum += (uint32_t)trits[i];
        twos += (uint32_t)trits[i] >> 1;
    }
    const uint32_t ones = sum - 2 * twos;
    return ct_mask_less(ones, SVES_D) | ct_mask_less(twos, SVES_D) |
           ct_mask_less(SVES_N - ones - twos, SVES_D);
}

/* z = H(OID || m || b || the start of pk). In a decryption the length of m is secret, so what
 * follows m is moved into place bit by bit of the length, and the most blocks are always
 * compressed. */
static void hash_sdata(workspace* w, const uint8_t* pk) {
    const uint32_t length = w->formatted[L];
    const uint32_t size = OID_SIZE + length + 2 * L;
    uint8_t sdata[SDATA_BLOCKS * SHA256_BLOCK_SIZE] = {SVES_OID};
    uint8_t* const m = sdata + OID_SIZE;

    memcpy(m, w->formatted, L);
    memcpy(m + L, pk, L);
    m[2 * L] = 0x80;
    for (size_t distance = 1; distance < 256; distance *= 2) {
        const uint32_t moves = ct_mask_nonzero(length & distance);
        const size_t reach =
            2 * L + (2 * distance <= SVES_MAX_MESSAGE ? 2 * distance : SVES_MAX_MESSAGE + 1);
        for (size_t i = reach; i-- > 0;) {
            m[i] = (uint8_t)ct_select(moves, i >= distance ? m[i - distance] : 0, m[i]);
        }
    }
    for (size_t i = 0; i < SVES_MAX_MESSAGE; i++) {
        m[i] |= w->formatted[L + 1 + i];
    }

    uint32_t hash[8];
    uint32_t kept[8] = {0};
    sha256_init(hash);
    for (uint32_t i = 0; i < SDATA_BLOCKS; i++) {
        uint8_t* block = sdata + i * SHA256_BLOCK_SIZE;
        const uint32_t is_last = ~ct_mask_nonzero(i ^ (size + 8) / SHA256_BLOCK_SIZE);
        block[62] |= (uint8_t)(is_last & size >> 5);
        block[63] |= (uint8_t)(is_last & size << 3);
        sha256_compress(hash, block);
        for (size_t k = 0; k < 8; k++) {
            kept[k] |= is_last & hash[k];
        }
    }
    sha256_digest(w->z, kept);
    wipe(sdata, sizeof sdata);
    wipe(hash, sizeof hash);
    wipe(kept, sizeof kept);
}

/* big_r = r h, with the r of the formatted message. Gives the mask for failure. */
static uint32_t blind(workspace* w, const uint8_t* pk) {
    hash_sdata(w, pk);
    const uint32_t failed = sample_indices(w->indices, 2 * SVES_D, w->z, SVES_INDEX_HASHES);
    to_ternary(w->sparse, w->indices, 2 * SVES_D, SVES_D);
    unpack_fields(w->big_r, pk, SVES_N, Q_BITS);
    ring_multiply(w->big_r, w->big_r, w->sparse);
    return failed;
}

attempt backend_encrypt(uint8_t* ct, const uint8_t* b, const uint8_t* message, size_t size,
                        const uint8_t* pk) {
    workspace w;
    memset(w.formatted, 0, sizeof w.formatted);
    memcpy(w.formatted, b, L);
    w.formatted[L] = (uint8_t)size;
    memcpy(w.formatted + L + 1, message, size);

    uint32_t failed = blind(&w, pk);
    failed |= sample_mask(w.trits, w.big_r);
    w.trits[SVES_N] = 0;
    unpack_fields(w.pairs, w.formatted, PAIRS, 3);
    for (size_t i = 0; i < PAIRS; i++) {
        const uint32_t value = (uint32_t)w.pairs[i] & 7;
        w.trits[2 * i] = (int16_t)mod3((uint32_t)w.trits[2 * i] + third(value));
        w.trits[2 * i + 1] = (int16_t)mod3((uint32_t)w.trits[2 * i + 1] + value);
    }
    /* A failed attempt is dropped, and the next has nothing in common with it. */
    failed = declassified(failed | is_lopsided(w.trits));
    if (!failed) {
        for (size_t i = 0; i < SVES_N; i++) {
            w.e[i] = (int16_t)(w.big_r[i] + lift((uint32_t)w.trits[i]));
        }
        pack_fields(ct, w.e, SVES_N, Q_BITS);
    }
    wipe(&w, sizeof w);
    return failed ? ATTEMPT_AGAIN : ATTEMPT_DONE;
}

/* trits = m', and e becomes R. Gives the mask for failure. */
static uint32_t recover(workspace* w, const uint8_t* ct, const uint8_t* sk) {
    const uint32_t unused_bits = (1U << (8 * CRYPTO_CIPHERTEXTBYTES - Q_BITS * SVES_N)) - 1;
    unpack_fields(w->indices, sk, 2 * SVES_D, 16);
    const uint32_t bad_key = to_ternary(w->sparse, w->indices, 2 * SVES_D, SVES_D);
    unpack_fields(w->e, ct, SVES_N, Q_BITS);
    ring_multiply(w->big_r, w->e, w->sparse);
    for (size_t i = 0; i < SVES_N; i++) {
        /* 1026 is a multiple of 3 that makes every value positive. */
        const uint32_t trit = mod3((uint32_t)(centred(w->e[i] + 3 * w->big_r[i], Q_BITS) + 1026));
        w->trits[i] = (int16_t)trit;
        w->e[i] = (int16_t)(w->e[i] - lift(trit));
    }
    return bad_key | is_lopsided(w->trits) |
           ct_mask_nonzero(ct[CRYPTO_CIPHERTEXTBYTES - 1] & unused_bits);
}

/* formatted = T2B(m' - mask). Gives the mask for failure. */
static uint32_t unmask(workspace* w) {
    int16_t* const mask = w->sparse;
    uint32_t flaws = sample_mask(mask, w->e);
    for (size_t i = 0; i < PAIRS; i++) {
        const uint32_t first = mod3((uint32_t)(w->trits[2 * i] + 3 - mask[2 * i]));
        const uint32_t second =
            i + 1 < PAIRS ? mod3((uint32_t)(w->trits[2 * i + 1] + 3 - mask[2 * i + 1])) : 0;
        w->pairs[i] = (int16_t)(3 * first + second);
        flaws |= (3 * first + second) & 8;
    }
    pack_fields(w->formatted, w->pairs, PAIRS, 3);

    const uint32_t length = w->formatted[L];
    for (uint32_t i = 0; i < FORMATTED_SIZE - L - 1; i++) {
        flaws |= w->formatted[L + 1 + i] & ~ct_mask_less(i, length);
    }
    return ct_mask_nonzero(flaws) | ct_mask_less(SVES_MAX_MESSAGE, length);
}

bool backend_decrypt(uint8_t text[1 + SVES_MAX_MESSAGE], const uint8_t* ct, const uint8_t* sk,
                     const uint8_t* pk) {
    workspace w;
    uint32_t flaws = recover(&w, ct, sk);
    flaws |= unmask(&w);
    flaws |= blind(&w, pk);
    for (size_t i = 0; i < SVES_N; i++) {
        flaws |= (uint32_t)(w.big_r[i] ^ w.e[i]) & ((1U << Q_BITS) - 1);
    }
    const bool valid = !declassified(ct_mask_nonzero(flaws)); /* The caller is told, but not why. */
    if (valid) {
        memcpy(text, w.formatted + L, 1 + SVES_MAX_MESSAGE);
    }
    wipe(&w, sizeof w);
    return valid;
}
