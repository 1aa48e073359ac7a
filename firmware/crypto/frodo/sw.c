/* FrodoKEM's products and hashes on the CPU alone. A is made one row at a time. */
#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"

enum { N = FRODO_N, NBAR = FRODO_NBAR };

/* The cumulative distribution of the magnitude, in 15 bits, without its last entry. */
static const uint16_t thresholds[] = {
#if FRODO_N == 640
    4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766,
#elif FRODO_N == 976
    5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766,
#else
    9142, 23462, 30338, 32361, 32725, 32765,
#endif
};

int frodo_xof(void* output, size_t size, const void* first, size_t first_size, const void* second,
              size_t second_size) {
    sponge state;
    sponge_init(&state, N == 640 ? SHAKE128_RATE : SHAKE256_RATE, SHAKE_SUFFIX);
    sponge_absorb(&state, first, first_size);
    sponge_absorb(&state, second, second_size);
    sponge_squeeze(&state, output, size);
    wipe(&state, sizeof state);
    return 0;
}

int frodo_sample(uint16_t* noise, size_t count, uint8_t domain, const uint8_t* seed) {
    frodo_xof(noise, count * sizeof *noise, &domain, 1, seed, CRYPTO_BYTES);
    for (uint16_t* word = noise; word != noise + count; ++word) {
        const uint32_t sign = *word % 2;
        uint32_t magnitude = 0;
#pragma GCC unroll 12
        for (unsigned i = 0; i < sizeof thresholds / sizeof *thresholds; ++i) {
            magnitude += (thresholds[i] - *word / 2u) >> 31;
        }
        *word = (uint16_t)((magnitude ^ -sign) + sign);
    }
    return 0;
}

/* product = row s^T, for a row of n entries. */
static void row_times_s(uint16_t product[NBAR], const uint16_t* row, const uint16_t* s) {
    uint32_t sums[NBAR] = {0};
#pragma GCC unroll 2
    for (unsigned j = 0; j < N; ++j) {
#pragma GCC unroll 8
        for (unsigned k = 0; k < NBAR; ++k) {
            sums[k] += (uint32_t)row[j] * s[k * N + j];
        }
    }
#pragma GCC unroll 8
    for (unsigned k = 0; k < NBAR; ++k) {
        product[k] = (uint16_t)sums[k];
    }
}

/* sum += (four columns of s) * (four rows), which loads and stores each sum once for four terms. */
static void add_four_rows(uint16_t* sum, const uint16_t* s, const uint16_t* rows, size_t columns) {
    for (unsigned k = 0; k < NBAR; ++k, s += N) {
        const uint32_t factors[] = {s[0], s[1], s[2], s[3]};
#pragma GCC unroll 4
        for (const uint16_t* entry = rows; entry != rows + columns; ++entry) {
            *sum++ += factors[0] * entry[0] + factors[1] * entry[columns] +
                      factors[2] * entry[2 * columns] + factors[3] * entry[3 * columns];
        }
    }
}

static void next_row(uint16_t row[N], frodo_row_seed* seed) {
    shake128(row, N * sizeof *row, seed, sizeof *seed);
    ++seed->row;
}

int frodo_a_times_s(uint16_t product[FRODO_LONG], const uint8_t* seed_a, const uint16_t* s) {
    _Alignas(4) uint16_t row[N];
    frodo_row_seed seed = frodo_first_row(seed_a);
    for (unsigned i = 0; i < N; ++i) {
        next_row(row, &seed);
        row_times_s(product + i * NBAR, row, s);
    }
    return 0;
}

int frodo_add_s_times_a(uint16_t sum[FRODO_LONG], const uint16_t* s, const uint8_t* seed_a) {
    _Alignas(4) uint16_t rows[4 * N];
    frodo_row_seed seed = frodo_first_row(seed_a);
    for (unsigned i = 0; i < N; i += 4) {
        for (unsigned j = 0; j < 4; ++j) {
            next_row(rows + j * N, &seed);
        }
        add_four_rows(sum, s + i, rows, N);
    }
    return 0;
}

int frodo_b_times_s(uint16_t product[FRODO_SQUARE], const uint16_t* b, const uint16_t* s) {
    for (unsigned i = 0; i < NBAR; ++i) {
        row_times_s(product + i * NBAR, b + i * N, s);
    }
    return 0;
}

int frodo_add_s_times_b(uint16_t sum[FRODO_SQUARE], const uint16_t* s, const uint16_t* b) {
    for (unsigned i = 0; i < N; i += 4) {
        add_four_rows(sum, s + i, b + i * NBAR, NBAR);
    }
    return 0;
}

void frodo_finish(void) {}
