/* Generated from rtl/aes/aes.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t length;
} aes_regs;

#define AES_BASE 0x04030000U
#define AES ((aes_regs*)AES_BASE)
#define AES_IRQ 67U
#define AES_IDENTITY 0x43534541U
#define AES_VERSION 1U

typedef enum {
    AES_OPCODE_LOAD_KEY = 0,
    AES_OPCODE_KEYSTREAM = 1,
    AES_OPCODE_CRYPT = 2,
} aes_opcode;
