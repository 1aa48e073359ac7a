/* Generated from rtl/sort/sort.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t count;
    volatile uint32_t weight;
} sort_regs;

#define SORT_BASE 0x04040000U
#define SORT ((sort_regs*)SORT_BASE)
#define SORT_IRQ 68U
#define SORT_IDENTITY 0x54524f53U
#define SORT_VERSION 1U

typedef enum {
    SORT_OPCODE_SORT_UNSIGNED = 0,
    SORT_OPCODE_SORT_SIGNED = 1,
    SORT_OPCODE_SAMPLE_FIXED = 2,
    SORT_OPCODE_SAMPLE_SHORT = 3,
} sort_opcode;
