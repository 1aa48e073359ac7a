/* Generated from crc32.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t length;
} crc32_regs;

#define CRC32_BASE 0x040f0000U
#define CRC32 ((crc32_regs*)CRC32_BASE)
#define CRC32_IRQ 79U
#define CRC32_IDENTITY 0x32335243U
#define CRC32_VERSION 1U

typedef enum {
    CRC32_OPCODE_CHECKSUM = 0,
} crc32_opcode;
