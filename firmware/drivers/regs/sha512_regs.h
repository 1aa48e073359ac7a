/* Generated from rtl/sha512/sha512.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t input_length;
    volatile uint32_t output_length;
} sha512_regs;

#define SHA512_BASE 0x04020000U
#define SHA512 ((sha512_regs*)SHA512_BASE)
#define SHA512_IRQ 66U
#define SHA512_IDENTITY 0x32313553U
#define SHA512_VERSION 1U

typedef enum {
    SHA512_OPCODE_HASH = 0,
    SHA512_OPCODE_FIRST = 1,
    SHA512_OPCODE_MIDDLE = 2,
    SHA512_OPCODE_LAST = 3,
} sha512_opcode;
