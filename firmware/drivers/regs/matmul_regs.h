/* Generated from rtl/matmul/matmul.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t rows;
    volatile uint32_t columns;
    volatile uint32_t noise;
} matmul_regs;

#define MATMUL_BASE 0x04060000U
#define MATMUL ((matmul_regs*)MATMUL_BASE)
#define MATMUL_IRQ 70U
#define MATMUL_IDENTITY 0x4d54414dU
#define MATMUL_VERSION 1U

typedef enum {
    MATMUL_OPCODE_LOAD = 0,
    MATMUL_OPCODE_RIGHT = 1,
    MATMUL_OPCODE_LEFT = 2,
    MATMUL_OPCODE_SAMPLE = 3,
} matmul_opcode;

typedef enum {
    MATMUL_NOISE_FRODO640 = 0,
    MATMUL_NOISE_FRODO976 = 1,
    MATMUL_NOISE_FRODO1344 = 2,
} matmul_noise;
