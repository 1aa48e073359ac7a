#include "drivers/trng.h"

#include "bsp/marks.h"

bool trng_read(uint32_t* words, size_t count) {
    TRNG->control = TRNG_CONTROL_ENABLE;
    for (size_t i = 0; i < count; i++) {
        while (TRNG->status == 0) {
        }
        words[i] = TRNG->data;
    }
    mark_secret(words, count * sizeof *words);
    /* An alarm stays, so one look at the end covers every word. */
    return (TRNG->status & TRNG_ALARMS) == 0;
}
