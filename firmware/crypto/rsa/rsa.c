#include "rsa.h"

#include "bsp/marks.h"
#include "bsp/needs.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "drivers/bignum.h"

enum { WORDS = RSA_BYTES / 4, PRIME_WORDS = WORDS / 2, WINDOW = 4, REFUSED = -1 };

/* The block's registers. Multiplying by HALF_R shifts by half the modulus's words, and by R_SQUARED
 * takes a number into Montgomery's form. */
enum { ONE, HALF_R, R_SQUARED, BASE, POWER, OTHER };

static struct {
    uint32_t table[1 << WINDOW][WORDS];
    uint32_t number[WORDS];
    uint32_t result[WORDS];
} work;

static const uint32_t* to_words(const uint8_t* bytes, size_t words) {
    for (size_t i = words; i-- > 0; bytes += 4) {
        work.number[i] = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    }
    return work.number;
}

static void from_words(uint8_t bytes[RSA_BYTES], const uint32_t number[WORDS]) {
    for (size_t i = 0; i < RSA_BYTES; ++i) {
        bytes[RSA_BYTES - 1 - i] = (uint8_t)(number[i / 4] >> 8 * (i % 4));
    }
}

/* R^2 is 2^words R, squared five times. */
static void set_modulus(const uint8_t* modulus, size_t words) {
    NEEDS_AT_LEAST(bignum.registers, OTHER + 1);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    bignum_set_modulus(to_words(modulus, words), words);
    bignum_load(ONE, (const uint32_t[]){1}, 1);
    memset(work.number, 0, sizeof work.number);
    work.number[words - 1] = 1;
    bignum_load(HALF_R, work.number, words);
    for (size_t i = 0; i < 32 + words; ++i) {
        bignum_add(HALF_R, HALF_R, HALF_R);
    }
    for (int i = 0; i < 4; ++i) {
        bignum_multiply(HALF_R, HALF_R, HALF_R);
    }
    bignum_multiply(R_SQUARED, HALF_R, HALF_R);
}

/* Stores BASE^e in work.number, for an e that is public and not 0. */
static void public_power(const uint8_t e[RSA_EXPONENT_BYTES]) {
    const uint32_t exponent = (uint32_t)e[0] << 16 | e[1] << 8 | e[2];
    bignum_multiply(BASE, BASE, R_SQUARED);
    unsigned power = BASE;
    for (int bit = 30 - __builtin_clz(exponent); bit >= 0; --bit, power = POWER) {
        bignum_multiply(POWER, power, power);
        if (exponent >> bit & 1) {
            bignum_multiply(POWER, POWER, BASE);
        }
    }
    bignum_multiply(POWER, power, ONE);
    bignum_store(work.number, WORDS, POWER);
}

/* Copies a quarter of the table's rows to work.number, if one of them is `digit`. */
static void scan_table(unsigned quarter, unsigned digit, size_t words) {
    const uint32_t(*const rows)[WORDS] = &work.table[4 * quarter];
    const uint32_t keep = quarter == 0 ? 0 : ~0U;
    uint32_t masks[4];
    for (unsigned row = 0; row < 4; ++row) {
        masks[row] = ~ct_mask_nonzero(digit ^ (4 * quarter + row));
    }
    for (size_t i = 0; i < words; ++i) {
        work.number[i] = (work.number[i] & keep) | (rows[0][i] & masks[0]) |
                         (rows[1][i] & masks[1]) | (rows[2][i] & masks[2]) |
                         (rows[3][i] & masks[3]);
    }
}

/* POWER = BASE^exponent, by fixed windows. The CPU reads the whole table while the block squares.
 */
static void secret_power(const uint8_t* exponent, size_t words) {
    bignum_multiply(BASE, BASE, R_SQUARED);
    bignum_multiply(POWER, ONE, R_SQUARED);
    bignum_store(work.table[0], words, POWER);
    for (unsigned row = 1; row < 1 << WINDOW; ++row) {
        bignum_multiply(OTHER, row == 1 ? POWER : OTHER, BASE);
        bignum_store(work.table[row], words, OTHER);
    }
    for (size_t i = 0; i < 32 * words / WINDOW; ++i) {
        const unsigned digit = exponent[i / 2] >> (i % 2 == 0 ? WINDOW : 0) & 15;
        for (unsigned quarter = 0; quarter < WINDOW; ++quarter) {
            bignum_multiply(POWER, POWER, POWER);
            scan_table(quarter, digit, words);
        }
        bignum_load(OTHER, work.number, words);
        bignum_multiply(POWER, POWER, OTHER);
    }
    bignum_multiply(POWER, POWER, ONE);
}

#ifdef RSA_CRT

/* Loads a number of any size modulo a prime, by halves of the prime's length. */
static void load_reduced(unsigned destination, const uint32_t* number, size_t words) {
    enum { PIECE = PRIME_WORDS / 2 };
    bignum_load(destination, number + words - PIECE, PIECE);
    for (words -= PIECE; words != 0; words -= PIECE) {
        bignum_multiply(destination, destination, HALF_R);
        bignum_load(OTHER, number + words - PIECE, PIECE);
        bignum_add(destination, destination, OTHER);
    }
}

static void power_modulo(const uint8_t* prime, const uint8_t* ct, const uint8_t* exponent) {
    set_modulus(prime, PRIME_WORDS);
    load_reduced(BASE, to_words(ct, WORDS), WORDS);
    secret_power(exponent, PRIME_WORDS);
}

/* Garner: b + q (qinv (a - b) mod p), from a modulo p and b modulo q. */
static void private_power(const uint8_t* ct, const uint8_t* n, const rsa_private_key* key) {
    uint32_t* const b = work.result;
    uint32_t* const h = work.result + PRIME_WORDS;
    power_modulo(key->q, ct, key->dq);
    bignum_store(b, PRIME_WORDS, POWER);
    power_modulo(key->p, ct, key->dp);

    load_reduced(BASE, b, PRIME_WORDS);
    bignum_subtract(POWER, POWER, BASE);
    load_reduced(BASE, to_words(key->qinv, PRIME_WORDS), PRIME_WORDS);
    bignum_multiply(POWER, POWER, BASE);
    bignum_multiply(POWER, POWER, R_SQUARED);
    bignum_store(h, PRIME_WORDS, POWER);

    set_modulus(n, WORDS);
    bignum_load(POWER, h, PRIME_WORDS);
    bignum_load(OTHER, to_words(key->q, PRIME_WORDS), PRIME_WORDS);
    bignum_multiply(POWER, POWER, OTHER);
    bignum_multiply(POWER, POWER, R_SQUARED);
    bignum_load(OTHER, b, PRIME_WORDS);
    bignum_add(POWER, POWER, OTHER);
}

#else

static void private_power(const uint8_t* ct, const uint8_t* n, const rsa_private_key* key) {
    set_modulus(n, WORDS);
    bignum_load(BASE, to_words(ct, WORDS), WORDS);
    secret_power(key->d, WORDS);
}

#endif

/* The block checks that n is odd, and that a text is below it. */
static bool is_usable(const rsa_public_key* key) {
    return key->n[0] >= 0x80 && (key->e[0] | key->e[1] | key->e[2]) != 0;
}

int rsa_encrypt(uint8_t* ct, const uint8_t* pt, const rsa_public_key* key) {
    if (!is_usable(key)) {
        return wipe_if_failed(REFUSED, ct, RSA_BYTES);
    }
    set_modulus(key->n, WORDS);
    bignum_load(BASE, to_words(pt, WORDS), WORDS);
    public_power(key->e);
    from_words(ct, work.number);
    return (int)bignum_end();
}

int rsa_decrypt(uint8_t* pt, const uint8_t* ct, const rsa_public_key* key,
                const rsa_private_key* secret) {
    if (!is_usable(key)) {
        return wipe_if_failed(REFUSED, pt, RSA_BYTES);
    }
    private_power(ct, key->n, secret);
    bignum_store(work.result, WORDS, POWER);
    bignum_load(BASE, work.result, WORDS);
    public_power(key->e);
    from_words(pt, work.number);

    int status = (int)bignum_end();
    if (status == 0 && declassified(ct_differ(pt, ct, RSA_BYTES))) { /* It is the outcome. */
        status = REFUSED;
    }
    if (status != 0) {
        wipe(work.result, sizeof work.result);
    }
    from_words(pt, work.result);
    wipe(&work, sizeof work);
    return status;
}
