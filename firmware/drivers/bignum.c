#include "drivers/bignum.h"

#include <string.h>

#include "bsp/marks.h"

static accel_status failure;
static bool computing;
static size_t modulus_words;

static inline bool ready(void) {
    if (computing) {
        computing = false;
        failure = accel_wait(&BIGNUM->header);
    }
    return failure == ACCEL_OK;
}

/* The opcode goes in while the command before is still running. */
static inline bool ready_for(bignum_opcode opcode) {
    BIGNUM->opcode = opcode;
    return ready();
}

static void feed(bignum_opcode opcode, const uint32_t* number, size_t words) {
    BIGNUM->words = words;
    if (ready_for(opcode)) {
        if (words >= modulus_words) {
            declassify_time(BIGNUM); /* The time is fixed, but a value out of range is an error. */
        }
        failure = accel_run(&BIGNUM->header, number, words * sizeof *number, NULL, 0);
    }
}

void bignum_set_modulus(const uint32_t* modulus, size_t words) {
    modulus_words = words;
    feed(BIGNUM_OPCODE_SET_MODULUS, modulus, words);
}

void bignum_load(unsigned destination, const uint32_t* number, size_t words) {
    BIGNUM->destination = destination;
    feed(BIGNUM_OPCODE_LOAD, number, words);
}

void bignum_store(uint32_t* number, size_t words, unsigned a) {
    BIGNUM->a = a;
    if (ready_for(BIGNUM_OPCODE_STORE)) {
        failure = accel_run(&BIGNUM->header, NULL, 0, number, words * sizeof *number);
    }
    if (failure != ACCEL_OK) {
        memset(number, 0, words * sizeof *number);
    }
}

void bignum_compute(bignum_opcode opcode, unsigned destination, unsigned a, unsigned b) {
    BIGNUM->destination = destination;
    BIGNUM->a = a;
    BIGNUM->b = b;
    if (ready_for(opcode)) {
        accel_start(&BIGNUM->header);
        computing = true;
    }
}

accel_status bignum_end(void) {
    ready();
    const accel_status status = failure;
    failure = ACCEL_OK;
    accel_zeroize(&BIGNUM->header);
    return status;
}
