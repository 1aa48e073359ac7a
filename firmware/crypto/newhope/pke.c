/* NewHope's public-key encryption in two polynomials of RAM. The scheme sends transforms in natural
 * order, and our transform gives them with the bits of their indices reversed. */
#include <stdbool.h>

#include "api.h"
#include "bsp/marks.h"
#include "crypto/common/sha3.h"

typedef int16_t coefficient;
#define NTT_HIGH 14
#define NTT_LOW 12
#define ZETA_ROOT 7
#define ZETA_LAYERS 10
#include "crypto/common/small_ntt.h"

enum { N = NTT_N, Q = NTT_Q, SEED = NEWHOPE_SEED_BYTES, FULL_BITS = 14, V_BITS = 3 };

/* A polynomial is sampled in parts, each from a stream of its own. */
enum { PART_SIZE = 64, PARTS = N / PART_SIZE };

static struct {
    coefficient secret[N]; /* Transformed, and times 2^16. */
    coefficient sum[N];
    sponge stream;
    _Alignas(8) uint8_t block[SHAKE128_RATE];
} work;

ALWAYS_INLINE unsigned reversed(unsigned index) {
    static const uint8_t five_bits[] = {0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
                                        1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31};
    return five_bits[index % 32] * 32U + five_bits[index / 32];
}

ALWAYS_INLINE int32_t canonical(int32_t x) {
    return correct(fold(x));
}

static void start_stream(size_t rate, const uint8_t* seed, const uint8_t* suffix, size_t size) {
    sponge_init(&work.stream, rate, SHAKE_SUFFIX);
    sponge_absorb(&work.stream, seed, SEED);
    sponge_absorb(&work.stream, suffix, size);
}

static void add_noise(coefficient f[N], const uint8_t* seed, uint8_t nonce, bool shuffled) {
    for (unsigned part = 0; part < PARTS; ++part) {
        start_stream(SHAKE256_RATE, seed, (const uint8_t[]){nonce, (uint8_t)part}, 2);
        sponge_squeeze(&work.stream, work.block, 2 * PART_SIZE);
        for (unsigned j = 0; j < PART_SIZE; ++j) {
            int32_t ones = work.block[2 * j] | work.block[2 * j + 1] << 8; /* Of both bytes. */
            ones -= ones >> 1 & 0x5555;
            ones = (ones & 0x3333) + (ones >> 2 & 0x3333);
            ones += ones >> 4;
            const unsigned index = part * PART_SIZE + j;
            coefficient* const target = &f[shuffled ? reversed(index) : index];
            *target = (coefficient)(*target + (ones & 15) - (ones >> 8 & 15));
        }
    }
}

static void sample_transformed(coefficient f[N], const uint8_t* seed, uint8_t nonce) {
    memset(f, 0, N * sizeof *f);
    add_noise(f, seed, nonce, true);
    ntt_forward(f);
}

static void scale_secret(void) {
    for (unsigned i = 0; i < N; ++i) {
        work.secret[i] = (coefficient)to_montgomery(work.secret[i]);
    }
}

static void store(uint8_t* bytes, const coefficient f[N]) {
    for (unsigned first = 0; first < N; first += 8, bytes += FULL_BITS) {
        int32_t fields[8];
        for (unsigned i = 0; i < 8; ++i) {
            fields[i] = canonical(f[reversed(first + i)]);
        }
        write_fields(bytes, fields, FULL_BITS);
    }
}

static void load(coefficient f[N], const uint8_t* bytes) {
    for (unsigned first = 0; first < N; first += 8, bytes += FULL_BITS) {
        int32_t fields[8];
        read_fields(fields, bytes, FULL_BITS);
        for (unsigned i = 0; i < 8; ++i) {
            f[reversed(first + i)] = (coefficient)fields[i];
        }
    }
}

/* Stores a times the secret, plus noise. a is never held. */
static void noisy_product(uint8_t* bytes, const uint8_t* rho, const uint8_t* seed) {
    sample_transformed(work.sum, seed, 1);
    for (unsigned part = 0, count = 0; part < PARTS; ++part) {
        start_stream(SHAKE128_RATE, rho, (const uint8_t[]){(uint8_t)part}, 1);
        for (size_t used = SHAKE128_RATE; count < (part + 1) * PART_SIZE; used += 2) {
            if (used == SHAKE128_RATE) {
                sponge_squeeze(&work.stream, work.block, SHAKE128_RATE);
                declassify(work.block, SHAKE128_RATE); /* rho is in the public key. */
                used = 0;
            }
            const int32_t a = work.block[used] | work.block[used + 1] << 8;
            if (a < 5 * Q) {
                const unsigned i = reversed(count++);
                work.sum[i] = (coefficient)fold(work.sum[i] + montgomery(a * work.secret[i]));
            }
        }
    }
    store(bytes, work.sum);
}

/* Leaves the product of a stored transform and the secret in work.sum, transformed back. */
static void multiply(const uint8_t* bytes) {
    load(work.sum, bytes);
    for (unsigned i = 0; i < N; ++i) {
        work.sum[i] = (coefficient)montgomery(work.sum[i] * work.secret[i]);
    }
    ntt_inverse(work.sum);
}

void newhope_generate(uint8_t* pk, uint8_t* secret, const uint8_t rho_and_sigma[64]) {
    sample_transformed(work.secret, rho_and_sigma + SEED, 0);
    store(secret, work.secret);
    scale_secret();
    noisy_product(pk, rho_and_sigma, rho_and_sigma + SEED);
    memcpy(pk + NEWHOPE_POLY_BYTES, rho_and_sigma, SEED);
    wipe(&work, sizeof work);
}

void newhope_encrypt(uint8_t* ct, const uint8_t* pk, const uint8_t* message, const uint8_t* coins) {
    sample_transformed(work.secret, coins, 0);
    scale_secret();
    noisy_product(ct, pk + NEWHOPE_POLY_BYTES, coins);

    multiply(pk);
    add_noise(work.sum, coins, 2, false);
    for (unsigned group = 0; group < N / 8; ++group) {
        int32_t fields[8];
        read_fields(fields, &message[group % SEED], 1);
        for (unsigned i = 0; i < 8; ++i) {
            const int32_t half = -(int32_t)ct_barrier((uint32_t)fields[i]) & Q / 2;
            fields[i] = compress(canonical(work.sum[8 * group + i] + half), V_BITS);
        }
        write_fields(ct + NEWHOPE_POLY_BYTES + group * V_BITS, fields, V_BITS);
    }
    wipe(&work, sizeof work);
}

void newhope_decrypt(uint8_t* message, const uint8_t* secret, const uint8_t* ct) {
    load(work.secret, secret);
    scale_secret();
    multiply(ct);
    for (unsigned byte = 0; byte < SEED; ++byte) {
        int32_t margins[8] = {0};
        for (unsigned group = byte; group < N / 8; group += SEED) {
            int32_t v[8];
            read_fields(v, ct + NEWHOPE_POLY_BYTES + group * V_BITS, V_BITS);
            for (unsigned i = 0; i < 8; ++i) {
                const int32_t off =
                    canonical(work.sum[8 * group + i] - decompress(v[i], V_BITS)) - Q / 2;
                margins[i] += (off ^ off >> 31) - (off >> 31);
            }
        }
        for (unsigned i = 0; i < 8; ++i) {
            margins[i] = margins[i] < Q;
        }
        write_fields(&message[byte], margins, 1);
    }
    wipe(&work, sizeof work);
}
