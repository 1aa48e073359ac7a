/* Generated from rtl/sves/sves.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t parameter_set;
    volatile uint32_t length;
} sves_regs;

#define SVES_BASE 0x04080000U
#define SVES ((sves_regs*)SVES_BASE)
#define SVES_IRQ 72U
#define SVES_IDENTITY 0x53455653U
#define SVES_VERSION 1U

typedef enum {
    SVES_ERROR_REJECTED = 16,
    SVES_ERROR_LOW_WEIGHT = 17,
    SVES_ERROR_TOO_FEW_HASHES = 18,
} sves_error;

typedef enum {
    SVES_OPCODE_LOAD_PUBLIC_KEY = 0,
    SVES_OPCODE_LOAD_PRIVATE_KEY = 1,
    SVES_OPCODE_ENCRYPT = 2,
    SVES_OPCODE_DECRYPT = 3,
} sves_opcode;

typedef enum {
    SVES_PARAMETER_SET_EES1087EP1 = 0,
    SVES_PARAMETER_SET_EES1499EP1 = 1,
} sves_parameter_set;
