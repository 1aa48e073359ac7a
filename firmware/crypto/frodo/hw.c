/* FrodoKEM's products and hashes on matmul and keccak. A streams from one block into the other. */
#include "backend.h"
#include "bsp/needs.h"
#include "drivers/keccak.h"
#include "drivers/matmul.h"

enum { N = FRODO_N, NBAR = FRODO_NBAR };

#define XOF (N == 640 ? KECCAK_MODE_SHAKE128 : KECCAK_MODE_SHAKE256)
#define NOISE \
    (N == 640 ? MATMUL_NOISE_FRODO640 : N == 976 ? MATMUL_NOISE_FRODO976 : MATMUL_NOISE_FRODO1344)

int frodo_xof(void* output, size_t size, const void* first, size_t first_size, const void* second,
              size_t second_size) {
    const accel_status status = keccak_hash(XOF, NULL, 0, first, first_size);
    return status != ACCEL_OK ? status : keccak_resume(output, size, second, second_size);
}

static accel_status abandon_pipe(accel_status status) {
    accel_abandon(&KECCAK->header);
    accel_abandon(&MATMUL->header);
    return status;
}

/* After matmul has begun a command that reads from keccak, and keccak its last. */
static accel_status finish_pipe(void) {
    accel_status status = accel_wait_piped(&KECCAK->header, &MATMUL->header);
    if (status == ACCEL_OK) {
        status = accel_wait_piped(&MATMUL->header, &KECCAK->header);
    }
    return status == ACCEL_OK ? accel_finish(&MATMUL->header) : abandon_pipe(status);
}

int frodo_sample(uint16_t* noise, size_t count, uint8_t domain, const uint8_t* seed) {
    const size_t size = count * sizeof *noise;
    accel_status status = keccak_hash(XOF, NULL, 0, &domain, 1);
    if (status == ACCEL_OK) {
        status = matmul_begin_sample(noise, count / FRODO_SQUARE, FRODO_SQUARE, NOISE);
    }
    if (status != ACCEL_OK) {
        return status;
    }
    dma_pipe(KECCAK, MATMUL, size);
    dma_feed(KECCAK, seed, CRYPTO_BYTES);
    KECCAK->opcode = KECCAK_OPCODE_RESUME;
    KECCAK->input_length = CRYPTO_BYTES;
    KECCAK->output_length = size;
    accel_start(&KECCAK->header);
    return finish_pipe();
}

/* One hash for each row, all through one transfer. */
static accel_status stream_a(const uint8_t* seed_a) {
    _Alignas(8) frodo_row_seed seed = frodo_first_row(seed_a);
    dma_pipe(KECCAK, MATMUL, N * N * sizeof(uint16_t));
    dma_feed(KECCAK, &seed, sizeof seed);
    keccak_start(KECCAK_MODE_SHAKE128, sizeof seed, N * sizeof(uint16_t));

    while (seed.row < N - 1) {
        accel_status status = accel_wait_fed(&KECCAK->header);
        if (status == ACCEL_OK) {
            /* The next row's seed waits in the DMA engine while this row is squeezed. */
            ++seed.row;
            dma_feed(KECCAK, &seed, sizeof seed);
            status = accel_wait_piped(&KECCAK->header, &MATMUL->header);
        }
        if (status != ACCEL_OK) {
            return abandon_pipe(status);
        }
        accel_start(&KECCAK->header);
    }
    return finish_pipe();
}

int frodo_a_times_s(uint16_t product[FRODO_LONG], const uint8_t* seed_a, const uint16_t* s) {
    const accel_status status = matmul_begin_right(product, N, s, N);
    return status != ACCEL_OK ? status : stream_a(seed_a);
}

int frodo_add_s_times_a(uint16_t sum[FRODO_LONG], const uint16_t* s, const uint8_t* seed_a) {
    const accel_status status = matmul_begin_left(sum, N, s, N);
    return status != ACCEL_OK ? status : stream_a(seed_a);
}

int frodo_b_times_s(uint16_t product[FRODO_SQUARE], const uint16_t* b, const uint16_t* s) {
    const accel_status status = matmul_begin_right(product, NBAR, s, N);
    return status != ACCEL_OK ? status : matmul_finish_with(b, FRODO_LONG);
}

int frodo_add_s_times_b(uint16_t sum[FRODO_SQUARE], const uint16_t* s, const uint16_t* b) {
    const accel_status status = matmul_begin_left(sum, NBAR, s, N);
    return status != ACCEL_OK ? status : matmul_finish_with(b, FRODO_LONG);
}

void frodo_finish(void) {
    NEEDS_BLOCK(keccak);
    NEEDS_AT_LEAST(matmul.max_dimension, N);
    NEEDS_AT_LEAST(dma.channels, DMA_PIPE + 1);
    keccak_zeroize();
    matmul_zeroize();
}
