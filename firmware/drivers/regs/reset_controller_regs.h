/* Generated from rtl/reset_controller/reset_controller.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include <stdint.h>

typedef struct {
    volatile uint32_t request;
    const volatile uint32_t cause;
    const volatile uint32_t count;
    volatile uint32_t scratch;
} reset_controller_regs;

#define RESET_CONTROLLER_BASE 0x05050000U
#define RESET_CONTROLLER ((reset_controller_regs*)RESET_CONTROLLER_BASE)

typedef enum {
    RESET_CONTROLLER_KEY_RESET = 184580766,
} reset_controller_key;

typedef enum {
    RESET_CONTROLLER_CAUSE_POWER_ON = 0,
    RESET_CONTROLLER_CAUSE_SOFTWARE = 1,
    RESET_CONTROLLER_CAUSE_WATCHDOG = 2,
    RESET_CONTROLLER_CAUSE_FINISHER = 3,
} reset_controller_cause;
