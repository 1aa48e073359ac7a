/* Saber on keccak and polymul. The CPU sees no coefficient: the matrix and the secrets stream from
 * one block into the other, and keys and ciphertexts are packed at polymul's ports. */
#include "backend.h"
#include "bsp/needs.h"
#include "drivers/keccak.h"
#include "drivers/polymul.h"

enum { N = SABER_N, VECTOR = SABER_L * N, Q = 1 << SABER_EQ, P = 1 << SABER_EP };

/* polymul's memory. */
enum { SECRET = 0, PUBLIC = SECRET + VECTOR, SHARED = PUBLIC + VECTOR, MATRIX = SHARED + N };

int saber_hash_h(uint8_t digest[32], const uint8_t* message, size_t size) {
    return (int)keccak_hash(KECCAK_MODE_SHA3_256, digest, 32, message, size);
}

int saber_hash_g(uint8_t digest[64], const uint8_t message[64]) {
    return (int)keccak_hash(KECCAK_MODE_SHA3_512, digest, 64, message, 64);
}

POLYMUL_INLINE void expand(polymul_address to, const uint8_t* seed, uint32_t count,
                           polymul_coding coding) {
    dma_feed(KECCAK, seed, SABER_SEED_BYTES);
    keccak_start(KECCAK_MODE_SHAKE128, SABER_SEED_BYTES, polymul_coded_size(count, coding));
    polymul_load_from(to, &KECCAK->header, count, coding, POLYMUL_MAP(Q));
}

static void expand_secret_and_matrix(const uint8_t* secret_seed, const uint8_t* matrix_seed) {
    expand(SECRET, secret_seed, VECTOR, POLYMUL_BINOMIAL(SABER_MU));
    expand(MATRIX, matrix_seed, SABER_L * VECTOR, POLYMUL_BITS(SABER_EQ));
}

POLYMUL_INLINE polymul_product products(polymul_address left, polymul_address right,
                                        uint32_t terms) {
    return (polymul_product){POLYMUL_RING_NEGACYCLIC, N, terms, left, right};
}

static void store_rounded_vector(uint8_t* bytes) {
    polymul_store(bytes, PUBLIC, VECTOR, POLYMUL_BITS(SABER_EP, .shift = SABER_EQ - SABER_EP),
                  POLYMUL_MAP(Q, .offset = SABER_H1));
}

/* SHARED = b . s - c, where b is packed and each `width` bits of c are the top of a coefficient. */
static void subtract_from_inner_product(const uint8_t* b, const uint8_t* c, uint32_t width) {
    polymul_load(PUBLIC, b, VECTOR, POLYMUL_BITS(SABER_EP), POLYMUL_MAP(P));
    polymul_load(SHARED, c, N, POLYMUL_BITS(width), POLYMUL_MAP(P, .scale = -(P >> width)));
    polymul_multiply(SHARED, products(PUBLIC, SECRET, SABER_L), N,
                     POLYMUL_MAP(P, .add = true, .addend = SHARED));
}

int saber_keypair(uint8_t* pk, uint8_t* s, const uint8_t* matrix_coins,
                  const uint8_t* secret_seed) {
    uint8_t* matrix_seed = pk + SABER_VECTOR_BYTES(SABER_EP);
    const accel_status status = keccak_hash(KECCAK_MODE_SHAKE128, matrix_seed, SABER_SEED_BYTES,
                                            matrix_coins, SABER_SEED_BYTES);
    expand_secret_and_matrix(secret_seed, matrix_seed);

    /* The transpose: a column's polynomials are not neighbours, so each is a product of its own. */
    for (uint32_t row = 0; row < VECTOR; row += N) {
        for (uint32_t column = 0; column < VECTOR; column += N) {
            polymul_multiply(PUBLIC + column,
                             products(MATRIX + SABER_L * row + column, SECRET + row, 1), N,
                             POLYMUL_MAP(Q, .add = row > 0, .addend = PUBLIC + column));
        }
    }
    store_rounded_vector(pk);
    polymul_store(s, SECRET, VECTOR, POLYMUL_BITS(SABER_EQ), POLYMUL_MAP(Q));
    return (int)(status | polymul_status());
}

int saber_encrypt(uint8_t* ct, const uint8_t* message, const uint8_t* coins, const uint8_t* pk) {
    expand_secret_and_matrix(coins, pk + SABER_VECTOR_BYTES(SABER_EP));
    for (uint32_t row = 0; row < VECTOR; row += N) {
        polymul_multiply(PUBLIC + row, products(MATRIX + SABER_L * row, SECRET, SABER_L), N,
                         POLYMUL_MAP(Q));
    }
    store_rounded_vector(ct);

    subtract_from_inner_product(pk, message, 1);
    polymul_store(ct + SABER_VECTOR_BYTES(SABER_EP), SHARED, N,
                  POLYMUL_BITS(SABER_ET, .shift = SABER_EP - SABER_ET),
                  POLYMUL_MAP(P, .offset = SABER_H1));
    return (int)polymul_status();
}

int saber_decrypt(uint8_t* message, const uint8_t* ct, const uint8_t* s) {
    polymul_load(SECRET, s, VECTOR, POLYMUL_BITS(SABER_EQ), POLYMUL_MAP(Q));
    subtract_from_inner_product(ct, ct + SABER_VECTOR_BYTES(SABER_EP), SABER_ET);
    polymul_store(message, SHARED, N, POLYMUL_BITS(1, .shift = SABER_EP - 1),
                  POLYMUL_MAP(P, .offset = SABER_H2));
    return (int)polymul_status();
}

void saber_finish(void) {
    NEEDS_BLOCK(keccak);
    NEEDS_AT_LEAST(polymul.capacity, MATRIX + SABER_L * VECTOR);
    NEEDS_AT_LEAST(dma.channels, DMA_PIPE + 1);
    keccak_zeroize();
    polymul_zeroize();
}
