#include "drivers/trng.h"

#include <string.h>

#include "bsp/marks.h"

bool trng_read(uint32_t* words, size_t count) {
    TRNG->control = TRNG_CONTROL_ENABLE;
    for (size_t i = 0; i < count; i++) {
        while (TRNG->status == 0 && TRNG->control != 0) {
        }
        words[i] = TRNG->data;
    }
    /* An alarm stays until a stop, and a stop stays, so a look at the end covers every word. */
    const bool healthy = (TRNG->status & TRNG_ALARMS) == 0 && TRNG->control != 0;
    if (!healthy) {
        memset(words, 0, count * sizeof *words);
    }
    mark_secret(words, count * sizeof *words);
    return healthy;
}
