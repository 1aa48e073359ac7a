/* Resets the SoC, and tells why it was reset. */
#pragma once

#include "drivers/regs/reset_controller_regs.h"

static inline reset_controller_cause reset_cause(void) {
    return RESET_CONTROLLER->cause;
}

static inline _Noreturn void reset_soc(void) {
    __asm__ volatile("" ::: "memory"); /* RAM keeps its content, so earlier stores count. */
    RESET_CONTROLLER->request = RESET_CONTROLLER_KEY_RESET;
    for (;;) {
    }
}
