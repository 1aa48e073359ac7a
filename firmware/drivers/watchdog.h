/* The watchdog. Times are in CPU cycles. */
#pragma once

#include <stdint.h>

#include "drivers/regs/watchdog_regs.h"

/* Resets the SoC if `timeout` cycles pass with no feed. The interrupt comes `warning` cycles
 * before that; 0 gives none. */
static inline void watchdog_start(uint32_t timeout, uint32_t warning) {
    WATCHDOG->control = 0;
    WATCHDOG->timeout = timeout;
    WATCHDOG->warning = warning;
    WATCHDOG->control = WATCHDOG_CONTROL_ENABLE;
}

static inline void watchdog_feed(void) {
    WATCHDOG->feed = WATCHDOG_KEY_FEED;
}

static inline void watchdog_stop(void) {
    WATCHDOG->control = 0;
}

/* Until the next reset, it can only be fed. */
static inline void watchdog_lock(void) {
    WATCHDOG->control |= WATCHDOG_CONTROL_LOCK;
}
