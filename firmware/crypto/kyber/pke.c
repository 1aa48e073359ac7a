/* Kyber's public-key encryption, with its products by transforms or on the co-processor. */
#include <stdbool.h>

#include "api.h"
#include "bsp/marks.h"
#include "crypto/common/kronecker.h"
#include "symmetric.h"

typedef int32_t coefficient;
#define NTT_HIGH 13
#define NTT_LOW 9
#define ZETA_ROOT 62
#define ZETA_LAYERS 8
#include "crypto/common/small_ntt.h"

enum { K = KYBER_K, ETA = 7 - K, N = NTT_N, Q = NTT_Q, SEED = KYBER_SEED_BYTES };
enum { FULL_BITS = 13, U_BITS = 11, V_BITS = 3, U_BYTES = N / 8 * U_BITS };

#ifdef KYBER_ROUND1
enum { KEYS_ARE_TRANSFORMED = true };
#else
enum { KEYS_ARE_TRANSFORMED = false };
#endif

static struct {
    coefficient secret[K][N]; /* In the form that the products take. */
    coefficient term[N];
    coefficient sum[N];
} work;

/* From within +-2^25 to 0 .. q - 1. */
ALWAYS_INLINE int32_t canonical(int32_t x) {
    return correct(fold(fold(fold(fold(x)))));
}

/* The steps of an inner product. Factors come in work.term, within -q / 2 .. q, and say
 * whether they are transformed. The result goes to work.sum. */
#ifdef KYBER_KS

static void center_term(bool transformed) {
    if (transformed) {
        ntt_inverse(work.term);
    }
    for (int i = 0; i < N; ++i) {
        const int32_t x = transformed ? correct(work.term[i]) : work.term[i];
        work.term[i] = x - ((Q / 2 - x) >> 31 & Q);
    }
}

static void set_secret(unsigned j, bool transformed) {
    center_term(transformed);
    memcpy(work.secret[j], work.term, sizeof work.term);
}

static void add_product(unsigned j, bool transformed) {
    center_term(transformed);
    ks_add_product(work.term, work.secret[j]);
}

static void take_sum(void) {
    ks_take_sum(work.sum, NULL);
}

static void transform_secret_term(void) {
    ntt_forward(work.term);
}

#else

static void set_secret(unsigned j, bool transformed) {
    if (!transformed) {
        ntt_forward(work.term);
    }
    for (int i = 0; i < N; ++i) {
        work.secret[j][i] = to_montgomery(work.term[i]);
    }
}

static void add_product(unsigned j, bool transformed) {
    if (!transformed) {
        ntt_forward(work.term);
    }
    const int32_t keep = j == 0 ? 0 : -1;
    for (int i = 0; i < N; ++i) {
        work.sum[i] = (work.sum[i] & keep) + montgomery(work.term[i] * work.secret[j][i]);
    }
}

static void take_sum(void) {
    ntt_inverse(work.sum);
}

/* set_secret() has done it. */
static void transform_secret_term(void) {}

#endif

void kyber_begin(void) {
#ifdef KYBER_KS
    ks_begin(KYBER_KS, KS_WIDTH(KS_BOUND(K, Q / 2, ETA)));
#endif
}

int kyber_end(void) {
    wipe(&work, sizeof work);
    const int failure = hashes_end() | streams_end();
#ifdef KYBER_KS
    return failure | ks_end();
#else
    return failure;
#endif
}

/* Reads work.term; all but full fields are compressed. */
ALWAYS_INLINE void load_term(const uint8_t* bytes, unsigned bits) {
    for (coefficient* f = work.term; f != work.term + N; f += 8, bytes += bits) {
        read_fields(f, bytes, bits);
        for (int i = 0; i < 8 && bits != FULL_BITS; ++i) {
            f[i] = decompress(f[i], bits);
        }
    }
}

ALWAYS_INLINE void store(uint8_t* bytes, const coefficient f[N], unsigned bits) {
    for (const coefficient* end = f + N; f != end; f += 8, bytes += bits) {
        int32_t fields[8];
        for (int i = 0; i < 8; ++i) {
            fields[i] = bits == FULL_BITS ? canonical(f[i]) : compress(canonical(f[i]), bits);
        }
        write_fields(bytes, fields, bits);
    }
}

static void add_term(void) {
    for (int i = 0; i < N; ++i) {
        work.sum[i] += work.term[i];
    }
}

static void sample_noise(const uint8_t* seed, unsigned nonce) {
    _Alignas(8) uint8_t bytes[N / 8 * 2 * ETA];
    prf(bytes, sizeof bytes, seed, (uint8_t)nonce);
    for (int group = 0; group < N / 8; ++group) {
        int32_t fields[8];
        read_fields(fields, bytes + group * 2 * ETA, 2 * ETA);
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            int32_t counts = 0; /* Of the ones in both halves at once. */
#pragma GCC unroll 5
            for (int bit = 0; bit < ETA; ++bit) {
                counts += fields[i] >> bit & (1 << ETA | 1);
            }
            work.term[8 * group + i] = (counts & ((1 << ETA) - 1)) - (counts >> ETA);
        }
    }
    wipe(bytes, sizeof bytes);
}

static void sample_uniform(const uint8_t* rho, unsigned first, unsigned second) {
    _Alignas(8) uint8_t piece[XOF_PIECE_BYTES];
    xof_begin(rho, (uint8_t)first, (uint8_t)second);
    for (int count = 0; count < N;) {
        xof_read(piece);
        declassify(piece, sizeof piece); /* It comes from rho, which is in the public key. */
        for (const uint8_t* word = piece; word != piece + sizeof piece && count < N; word += 2) {
            work.term[count] = (word[0] | word[1] << 8) & ((1 << FULL_BITS) - 1);
            count += work.term[count] < Q;
        }
    }
}

/* The matrix, or its transpose, times the secret, with noise, compressed. */
static void noisy_product(uint8_t* bytes, const uint8_t* rho, const uint8_t* seed,
                          bool transposed) {
    for (unsigned i = 0; i < K; ++i) {
        for (unsigned j = 0; j < K; ++j) {
            sample_uniform(rho, transposed ? i : j, transposed ? j : i);
            add_product(j, KEYS_ARE_TRANSFORMED);
        }
        sample_noise(seed, K + i);
        take_sum();
        add_term();
        store(bytes + i * U_BYTES, work.sum, U_BITS);
    }
}

/* A compressed vector times the secret. */
static void inner_product(const uint8_t* bytes) {
    for (unsigned j = 0; j < K; ++j) {
        load_term(bytes + j * U_BYTES, U_BITS);
        add_product(j, false);
    }
    take_sum();
}

void kyber_generate(uint8_t* pk, uint8_t* secret, const uint8_t* seed) {
    _Alignas(8) uint8_t rho_and_sigma[2 * SEED];
    const uint8_t* const sigma = rho_and_sigma + SEED;
    hash_g(rho_and_sigma, seed, SEED);
    for (unsigned j = 0; j < K; ++j, secret += N / 8 * FULL_BITS) {
        sample_noise(sigma, j);
        if (KEYS_ARE_TRANSFORMED) {
            set_secret(j, false);
            transform_secret_term();
            store(secret, work.term, FULL_BITS);
        } else {
            store(secret, work.term, FULL_BITS);
            set_secret(j, false);
        }
    }
    noisy_product(pk, rho_and_sigma, sigma, false);
    memcpy(pk + K * U_BYTES, rho_and_sigma, SEED);
    wipe(rho_and_sigma, sizeof rho_and_sigma);
}

void kyber_encrypt(uint8_t* ct, const uint8_t* pk, const uint8_t* message, const uint8_t* coins) {
    for (unsigned j = 0; j < K; ++j) {
        sample_noise(coins, j);
        set_secret(j, false);
    }
    noisy_product(ct, pk + K * U_BYTES, coins, true);
    inner_product(pk);
    sample_noise(coins, 2 * K);
    add_term();
    load_term(message, 1);
    add_term();
    store(ct + K * U_BYTES, work.sum, V_BITS);
}

void kyber_decrypt(uint8_t* message, const uint8_t* secret, const uint8_t* ct) {
    for (unsigned j = 0; j < K; ++j) {
        load_term(secret + j * (N / 8 * FULL_BITS), FULL_BITS);
        set_secret(j, KEYS_ARE_TRANSFORMED);
    }
    inner_product(ct);
    load_term(ct + K * U_BYTES, V_BITS);
    for (int i = 0; i < N; ++i) {
        work.sum[i] = work.term[i] - work.sum[i];
    }
    store(message, work.sum, 1);
}
