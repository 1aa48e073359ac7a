/* Generated from rtl/field_processor/field_processor.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t address;
    volatile uint32_t length;
} field_processor_regs;

#define FIELD_PROCESSOR_IDENTITY 0x00000000U
#define FIELD_PROCESSOR_VERSION 0U

typedef enum {
    FIELD_PROCESSOR_ERROR_BAD_PRIME = 16,
    FIELD_PROCESSOR_ERROR_BAD_ELEMENT = 17,
    FIELD_PROCESSOR_ERROR_ILLEGAL_INSTRUCTION = 18,
    FIELD_PROCESSOR_ERROR_TOO_DEEP = 19,
    FIELD_PROCESSOR_ERROR_TOO_LONG = 20,
} field_processor_error;

typedef enum {
    FIELD_PROCESSOR_OPCODE_PRIME = 0,
    FIELD_PROCESSOR_OPCODE_MICROCODE = 1,
    FIELD_PROCESSOR_OPCODE_SCALAR = 2,
    FIELD_PROCESSOR_OPCODE_WRITE = 3,
    FIELD_PROCESSOR_OPCODE_READ = 4,
    FIELD_PROCESSOR_OPCODE_RUN = 5,
} field_processor_opcode;
