/* Generated from rtl/sike/sike.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t address;
    volatile uint32_t length;
} sike_regs;

#define SIKE_BASE 0x04090000U
#define SIKE ((sike_regs*)SIKE_BASE)
#define SIKE_IRQ 73U
#define SIKE_IDENTITY 0x454b4953U
#define SIKE_VERSION 1U

typedef enum {
    SIKE_ERROR_BAD_PRIME = 16,
    SIKE_ERROR_BAD_ELEMENT = 17,
    SIKE_ERROR_ILLEGAL_INSTRUCTION = 18,
    SIKE_ERROR_TOO_DEEP = 19,
    SIKE_ERROR_TOO_LONG = 20,
} sike_error;

typedef enum {
    SIKE_OPCODE_PRIME = 0,
    SIKE_OPCODE_MICROCODE = 1,
    SIKE_OPCODE_SCALAR = 2,
    SIKE_OPCODE_WRITE = 3,
    SIKE_OPCODE_READ = 4,
    SIKE_OPCODE_RUN = 5,
} sike_opcode;
