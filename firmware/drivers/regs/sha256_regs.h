/* Generated from rtl/sha256/sha256.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t input_length;
    volatile uint32_t output_length;
} sha256_regs;

#define SHA256_BASE 0x04010000U
#define SHA256 ((sha256_regs*)SHA256_BASE)
#define SHA256_IRQ 65U
#define SHA256_IDENTITY 0x36353253U
#define SHA256_VERSION 1U

typedef enum {
    SHA256_OPCODE_HASH = 0,
    SHA256_OPCODE_FIRST = 1,
    SHA256_OPCODE_MIDDLE = 2,
    SHA256_OPCODE_LAST = 3,
} sha256_opcode;
