/* Saber's public-key encryption on the CPU alone. */
#include <stdbool.h>

#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/packing.h"
#include "crypto/common/sha3.h"
#include "ntt.h"

enum { L = SABER_L, N = SABER_N, EQ = SABER_EQ, EP = SABER_EP, ET = SABER_ET, MU = SABER_MU };

/* The binomial secret from SHAKE128(seed). If `packed` is given, it gets the secret too. */
static void sample_secret(spectrum s[L], uint8_t* packed, const uint8_t* seed) {
    _Alignas(4) uint8_t bytes[SABER_VECTOR_BYTES(MU)];
    uint16_t fields[N];
    shake128(bytes, sizeof bytes, seed, SABER_SEED_BYTES);
    for (unsigned i = 0; i < L; ++i) {
        unpack_bits(fields, bytes + i * SABER_POLY_BYTES(MU), N, MU);
        for (unsigned j = 0; j < N; ++j) {
            fields[j] = (uint16_t)saber_binomial(fields[j]);
        }
        if (packed != NULL) {
            pack_bits(packed + i * SABER_POLY_BYTES(EQ), fields, N, EQ);
        }
        ntt_forward(&s[i], (const int16_t*)fields);
    }
    wipe(bytes, sizeof bytes);
    wipe(fields, sizeof fields);
}

/* Reads a polynomial of `width` bits, as centred values. */
static void load_polynomial(spectrum* result, const uint8_t* bytes, unsigned width) {
    uint16_t values[N];
    unpack_bits(values, bytes, N, width);
    const unsigned sign = 1u << (width - 1);
    for (unsigned j = 0; j < N; ++j) {
        values[j] = (values[j] ^ sign) - sign;
    }
    ntt_forward(result, (const int16_t*)values);
    wipe(values, sizeof values);
}

static void load_vector(spectrum vector[L], const uint8_t* bytes, unsigned width) {
    for (unsigned i = 0; i < L; ++i) {
        load_polynomial(&vector[i], bytes + i * SABER_POLY_BYTES(width), width);
    }
}

/* A s, or its transpose times s, rounded from q to p and packed. */
static void rounded_product(uint8_t* packed, const uint8_t* seed, const spectrum s[L],
                            bool transposed) {
    _Alignas(4) uint8_t matrix[L][L][SABER_POLY_BYTES(EQ)];
    spectrum row[L];
    uint16_t sum[N];
    shake128(matrix, sizeof matrix, seed, SABER_SEED_BYTES);
    for (unsigned i = 0; i < L; ++i) {
        for (unsigned j = 0; j < L; ++j) {
            load_polynomial(&row[j], transposed ? matrix[j][i] : matrix[i][j], EQ);
        }
        ntt_inner_product(sum, row, s);
        for (unsigned j = 0; j < N; ++j) {
            sum[j] = (sum[j] + SABER_H1) >> (EQ - EP);
        }
        pack_bits(packed + i * SABER_POLY_BYTES(EP), sum, N, EP);
    }
    wipe(sum, sizeof sum);
}

/* The top `out_width` bits, mod p, of b . s + offset - c, where c fills the top `c_width` bits. */
static void mask_or_unmask(uint8_t* out, unsigned out_width, const uint8_t* b, const spectrum s[L],
                           unsigned offset, const uint8_t* c, unsigned c_width) {
    spectrum vector[L];
    uint16_t v[N];
    uint16_t subtrahend[N];
    load_vector(vector, b, EP);
    ntt_inner_product(v, vector, s);
    unpack_bits(subtrahend, c, N, c_width);
    for (unsigned j = 0; j < N; ++j) {
        v[j] = (v[j] + offset - (subtrahend[j] << (EP - c_width))) >> (EP - out_width);
    }
    pack_bits(out, v, N, out_width);
    wipe(v, sizeof v);
    wipe(subtrahend, sizeof subtrahend);
}

int saber_keypair(uint8_t* pk, uint8_t* s, const uint8_t* matrix_coins,
                  const uint8_t* secret_seed) {
    uint8_t* const matrix_seed = pk + SABER_VECTOR_BYTES(EP);
    spectrum secret[L];
    shake128(matrix_seed, SABER_SEED_BYTES, matrix_coins, SABER_SEED_BYTES);
    sample_secret(secret, s, secret_seed);
    rounded_product(pk, matrix_seed, secret, true);
    wipe(secret, sizeof secret);
    return 0;
}

int saber_encrypt(uint8_t* ct, const uint8_t* message, const uint8_t* coins, const uint8_t* pk) {
    spectrum secret[L];
    sample_secret(secret, NULL, coins);
    rounded_product(ct, pk + SABER_VECTOR_BYTES(EP), secret, false);
    mask_or_unmask(ct + SABER_VECTOR_BYTES(EP), ET, pk, secret, SABER_H1, message, 1);
    wipe(secret, sizeof secret);
    return 0;
}

int saber_decrypt(uint8_t* message, const uint8_t* ct, const uint8_t* s) {
    spectrum secret[L];
    load_vector(secret, s, EQ);
    mask_or_unmask(message, 1, ct, secret, SABER_H2, ct + SABER_VECTOR_BYTES(EP), ET);
    wipe(secret, sizeof secret);
    return 0;
}
