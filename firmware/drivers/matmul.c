#include "drivers/matmul.h"

enum { SMALL_ROWS = 8, ENTRY = sizeof(uint16_t) };

/* A command that the block would refuse must not begin: its source would wait for ever. */
static accel_status begin(matmul_opcode opcode, size_t rows, size_t columns, void* output,
                          size_t output_entries) {
    const size_t largest = MATMUL->header.params;
    if (rows == 0 || rows > largest || columns == 0 || columns > largest || columns % 8 != 0) {
        return ACCELERATOR_ERROR_BAD_ARGUMENT;
    }
    MATMUL->opcode = opcode;
    MATMUL->rows = rows;
    MATMUL->columns = columns;
    if (output_entries != 0) {
        dma_drain(MATMUL, output, output_entries * ENTRY);
    }
    accel_start(&MATMUL->header);
    return ACCEL_OK;
}

static accel_status load(const uint16_t* s, size_t n) {
    const accel_status status = begin(MATMUL_OPCODE_LOAD, SMALL_ROWS, n, NULL, 0);
    return status != ACCEL_OK ? status : matmul_finish_with(s, SMALL_ROWS * n);
}

accel_status matmul_begin_right(uint16_t* product, size_t rows, const uint16_t* s, size_t n) {
    const accel_status status = load(s, n);
    return status != ACCEL_OK ? status
                              : begin(MATMUL_OPCODE_RIGHT, rows, n, product, rows * SMALL_ROWS);
}

accel_status matmul_begin_left(uint16_t* sum, size_t columns, const uint16_t* s, size_t n) {
    accel_status status = load(s, n);
    if (status == ACCEL_OK) {
        status = begin(MATMUL_OPCODE_LEFT, n, columns, NULL, 0);
    }
    if (status != ACCEL_OK) {
        return status;
    }
    const size_t size = SMALL_ROWS * columns * ENTRY;
    dma_feed(MATMUL, sum, size);
    status = accel_wait_fed(&MATMUL->header);
    if (status == ACCEL_OK) {
        dma_drain(MATMUL, sum, size);
    }
    return status;
}

accel_status matmul_begin_sample(uint16_t* values, size_t rows, size_t columns,
                                 matmul_noise noise) {
    MATMUL->noise = noise;
    return begin(MATMUL_OPCODE_SAMPLE, rows, columns, values, rows * columns);
}

accel_status matmul_finish_with(const uint16_t* x, size_t entries) {
    dma_feed(MATMUL, x, entries * ENTRY);
    return accel_finish(&MATMUL->header);
}
