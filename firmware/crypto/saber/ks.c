/* Saber's public-key encryption on the RSA co-processor, in a smart card's RAM. Its ring has no
 * transform to undo, so Kronecker substitution fits it as it stands. */
#include <stdbool.h>

#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/fields.h"
#include "crypto/common/kronecker.h"
#include "crypto/common/sha3.h"

enum { L = SABER_L, N = SABER_N, EQ = SABER_EQ, EP = SABER_EP, ET = SABER_ET, MU = SABER_MU };

static struct {
    int32_t secret[L][N];
    int32_t term[N];
    /* Key generation reads the matrix by columns, so it has to be held. */
    _Alignas(4) uint8_t matrix[L][L][SABER_POLY_BYTES(EQ)];
} work;

/* Fields, as signed values. */
ALWAYS_INLINE void load(int32_t f[N], const uint8_t* bytes, unsigned width) {
    for (const int32_t* end = f + N; f != end; f += 8, bytes += width) {
        read_fields(f, bytes, width);
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            f[i] = (f[i] ^ 1 << (width - 1)) - (1 << (width - 1));
        }
    }
}

/* The top `width` of the low `modulus_bits` bits of (the sum + offset - c), where c, if there is
 * one, fills the top `c_width` of those bits. */
ALWAYS_INLINE void store_sum(uint8_t* bytes, unsigned width, unsigned modulus_bits, int32_t offset,
                             const uint8_t* c, unsigned c_width) {
    ks_take_sum(work.term, NULL);
    for (unsigned group = 0; group < N / 8; ++group) {
        int32_t fields[8] = {0};
        if (c != NULL) {
            read_fields(fields, c + group * c_width, c_width);
        }
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; ++i) {
            const int32_t x =
                work.term[8 * group + i] + offset - (fields[i] << (modulus_bits - c_width));
            fields[i] = x >> (modulus_bits - width);
        }
        write_fields(bytes + group * width, fields, width);
    }
}

static void begin(void) {
    ks_begin(KS2, KS_WIDTH(KS_BOUND(L, 1 << (EQ - 1), MU / 2)));
}

static int end(void) {
    wipe(&work, sizeof work);
    return ks_end();
}

static void sample_secret(const uint8_t* seed) {
    uint8_t* const bytes = (uint8_t*)work.matrix; /* It is not in use yet. */
    shake128(bytes, SABER_VECTOR_BYTES(MU), seed, SABER_SEED_BYTES);
    for (unsigned j = 0; j < L; ++j) {
        load(work.secret[j], bytes + j * SABER_POLY_BYTES(MU), MU);
        for (unsigned i = 0; i < N; ++i) {
            work.secret[j][i] = saber_binomial((unsigned)work.secret[j][i]);
        }
    }
}

static void rounded_product(uint8_t* packed, const uint8_t* seed, bool transposed) {
    shake128(work.matrix, sizeof work.matrix, seed, SABER_SEED_BYTES);
    for (unsigned i = 0; i < L; ++i) {
        for (unsigned j = 0; j < L; ++j) {
            load(work.term, transposed ? work.matrix[j][i] : work.matrix[i][j], EQ);
            ks_add_product(work.term, work.secret[j]);
        }
        store_sum(packed + i * SABER_POLY_BYTES(EP), EP, EQ, SABER_H1, NULL, 0);
    }
}

static void inner_product(const uint8_t* b) {
    for (unsigned j = 0; j < L; ++j) {
        load(work.term, b + j * SABER_POLY_BYTES(EP), EP);
        ks_add_product(work.term, work.secret[j]);
    }
}

int saber_keypair(uint8_t* pk, uint8_t* s, const uint8_t* matrix_coins,
                  const uint8_t* secret_seed) {
    uint8_t* const matrix_seed = pk + SABER_VECTOR_BYTES(EP);
    begin();
    shake128(matrix_seed, SABER_SEED_BYTES, matrix_coins, SABER_SEED_BYTES);
    sample_secret(secret_seed);
    for (unsigned group = 0; group < L * N / 8; ++group) {
        write_fields(s + group * EQ, &work.secret[group / (N / 8)][group % (N / 8) * 8], EQ);
    }
    rounded_product(pk, matrix_seed, true);
    return end();
}

int saber_encrypt(uint8_t* ct, const uint8_t* message, const uint8_t* coins, const uint8_t* pk) {
    begin();
    sample_secret(coins);
    rounded_product(ct, pk + SABER_VECTOR_BYTES(EP), false);
    inner_product(pk);
    store_sum(ct + SABER_VECTOR_BYTES(EP), ET, EP, SABER_H1, message, 1);
    return end();
}

int saber_decrypt(uint8_t* message, const uint8_t* ct, const uint8_t* s) {
    begin();
    for (unsigned j = 0; j < L; ++j) {
        load(work.secret[j], s + j * SABER_POLY_BYTES(EQ), EQ);
    }
    inner_product(ct);
    store_sum(message, 1, EP, SABER_H2, ct + SABER_VECTOR_BYTES(EP), ET);
    return end();
}
