/* Generated from rtl/watchdog/watchdog.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include <stdint.h>

typedef struct {
    volatile uint32_t control;
    volatile uint32_t timeout;
    volatile uint32_t warning;
    volatile uint32_t feed;
    const volatile uint32_t remaining;
} watchdog_regs;

#define WATCHDOG_BASE 0x05040000U
#define WATCHDOG ((watchdog_regs*)WATCHDOG_BASE)
#define WATCHDOG_IRQ 84U
#define WATCHDOG_CONTROL_ENABLE 0x1U
#define WATCHDOG_CONTROL_LOCK 0x2U

typedef enum {
    WATCHDOG_KEY_FEED = 1611526157,
} watchdog_key;
