/* Generated from rtl/trng/trng.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include <stdint.h>

typedef struct {
    volatile uint32_t control;
    const volatile uint32_t status;
    volatile uint32_t irq_enable;
    const volatile uint32_t data;
    const volatile uint32_t seed;
} trng_regs;

#define TRNG_BASE 0x05010000U
#define TRNG ((trng_regs*)TRNG_BASE)
#define TRNG_IRQ 81U
#define TRNG_CONTROL_ENABLE 0x1U
#define TRNG_STATUS_WORDS_MASK 0x1fU
#define TRNG_STATUS_WORDS_SHIFT 0U
#define TRNG_STATUS_REPETITION_ALARM 0x100U
#define TRNG_STATUS_PROPORTION_ALARM 0x200U
#define TRNG_IRQ_ENABLE_FULL 0x1U
#define TRNG_IRQ_ENABLE_ALARM 0x2U
#define TRNG_SEED_ENTROPY_MASK 0xffffU
#define TRNG_SEED_ENTROPY_SHIFT 0U
#define TRNG_SEED_STATE_MASK 0xc0000000U
#define TRNG_SEED_STATE_SHIFT 30U
