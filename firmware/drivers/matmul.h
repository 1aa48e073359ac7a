/* Products with a small matrix S of 8 rows by n, whose entries lie in -16..15. Matrices are 16-bit
 * words, row by row, and arithmetic is modulo 2^16. Times depend on dimensions alone.
 *
 * A `begin` function starts a command, which then waits for its matrix X. Give that with
 * matmul_finish_with(), or with dma_pipe(), accel_wait_piped() and accel_finish(). After a failure
 * the result may be written in part. The block keeps S and the last sum: afterwards, call
 * matmul_zeroize(). */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/matmul_regs.h"

/* product = X S^T, for X of `rows` by n. */
accel_status matmul_begin_right(uint16_t* product, size_t rows, const uint16_t* s, size_t n);

/* sum += S X, for X of n by `columns`. */
accel_status matmul_begin_left(uint16_t* sum, size_t columns, const uint16_t* s, size_t n);

/* Turns each entry of X, a uniform word, into one value of the distribution. */
accel_status matmul_begin_sample(uint16_t* values, size_t rows, size_t columns, matmul_noise noise);

accel_status matmul_finish_with(const uint16_t* x, size_t entries);

static inline void matmul_zeroize(void) {
    accel_zeroize(&MATMUL->header);
}
