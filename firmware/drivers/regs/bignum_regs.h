/* Generated from rtl/bignum/bignum.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t destination;
    volatile uint32_t a;
    volatile uint32_t b;
    volatile uint32_t words;
} bignum_regs;

#define BIGNUM_BASE 0x040b0000U
#define BIGNUM ((bignum_regs*)BIGNUM_BASE)
#define BIGNUM_IRQ 75U
#define BIGNUM_IDENTITY 0x4e474942U
#define BIGNUM_VERSION 1U

typedef enum {
    BIGNUM_ERROR_MODULUS_TOO_LONG = 16,
    BIGNUM_ERROR_MODULUS_EVEN = 17,
    BIGNUM_ERROR_MODULUS_TOP_WORD_ZERO = 18,
    BIGNUM_ERROR_OPERAND_TOO_LONG = 19,
    BIGNUM_ERROR_OPERAND_NOT_BELOW_MODULUS = 20,
} bignum_error;

typedef enum {
    BIGNUM_OPCODE_SET_MODULUS = 0,
    BIGNUM_OPCODE_LOAD = 1,
    BIGNUM_OPCODE_STORE = 2,
    BIGNUM_OPCODE_ADD = 3,
    BIGNUM_OPCODE_SUBTRACT = 4,
    BIGNUM_OPCODE_MULTIPLY = 5,
} bignum_opcode;
