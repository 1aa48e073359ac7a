/* Generated from rtl/hecc/hecc.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t address;
    volatile uint32_t length;
} hecc_regs;

#define HECC_BASE 0x040a0000U
#define HECC ((hecc_regs*)HECC_BASE)
#define HECC_IRQ 74U
#define HECC_IDENTITY 0x43434548U
#define HECC_VERSION 1U

typedef enum {
    HECC_ERROR_BAD_PRIME = 16,
    HECC_ERROR_BAD_ELEMENT = 17,
    HECC_ERROR_ILLEGAL_INSTRUCTION = 18,
    HECC_ERROR_TOO_DEEP = 19,
    HECC_ERROR_TOO_LONG = 20,
} hecc_error;

typedef enum {
    HECC_OPCODE_PRIME = 0,
    HECC_OPCODE_MICROCODE = 1,
    HECC_OPCODE_SCALAR = 2,
    HECC_OPCODE_WRITE = 3,
    HECC_OPCODE_READ = 4,
    HECC_OPCODE_RUN = 5,
} hecc_opcode;
