/* The RSA co-processor. Numbers are arrays of 32-bit words, lowest first.
 *
 * The first failure is kept, later commands are skipped, and bignum_end() reports it. Times depend
 * on the length of the modulus alone. */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/bignum_regs.h"

enum { BIGNUM_MAX_WORDS = 69 };

/* Empties all registers. R is 2^(32 words) from here on. */
void bignum_set_modulus(const uint32_t* modulus, size_t words);

void bignum_load(unsigned destination, const uint32_t* number, size_t words);

/* `words` must be the length of the modulus. After a failure the number is zeros. */
void bignum_store(uint32_t* number, size_t words, unsigned a);

/* Returns once the command has started, so that the CPU can work meanwhile. */
void bignum_compute(bignum_opcode opcode, unsigned destination, unsigned a, unsigned b);

static inline void bignum_add(unsigned destination, unsigned a, unsigned b) {
    bignum_compute(BIGNUM_OPCODE_ADD, destination, a, b);
}

static inline void bignum_subtract(unsigned destination, unsigned a, unsigned b) {
    bignum_compute(BIGNUM_OPCODE_SUBTRACT, destination, a, b);
}

/* a b / R */
static inline void bignum_multiply(unsigned destination, unsigned a, unsigned b) {
    bignum_compute(BIGNUM_OPCODE_MULTIPLY, destination, a, b);
}

/* Wipes the block, and gives the first failure since the last call. */
accel_status bignum_end(void);
