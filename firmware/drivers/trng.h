/* The entropy source. Its words are raw noise, with half a bit of entropy claimed for each bit:
 * for keys, use randombytes(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "drivers/regs/trng_regs.h"

#define TRNG_ALARMS (TRNG_STATUS_REPETITION_ALARM | TRNG_STATUS_PROPORTION_ALARM)

/* Turns the source on, and polls. Gives false and zeros if a handler stops it meanwhile, or if a
 * health test has failed; the alarm then stays until trng_stop(). */
bool trng_read(uint32_t* words, size_t count);

static inline void trng_stop(void) {
    TRNG->control = 0;
}
