/* Generated from rtl/polymul/polymul.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include "drivers/regs/accelerator_regs.h"

typedef struct {
    accelerator_regs header;
    volatile uint32_t opcode;
    volatile uint32_t modulus;
    volatile uint32_t count;
    volatile uint32_t destination;
    volatile uint32_t source;
    volatile uint32_t source_modulus;
    volatile uint32_t scale;
    volatile uint32_t offset;
    volatile uint32_t add;
    volatile uint32_t addend;
    volatile uint32_t format;
    volatile uint32_t width;
    volatile uint32_t gain;
    volatile uint32_t bias;
    volatile uint32_t shift;
    volatile uint32_t operand;
    volatile uint32_t ring;
    volatile uint32_t degree;
    volatile uint32_t terms;
    volatile uint32_t draws;
    volatile uint32_t divisor;
    volatile uint32_t weight;
    volatile uint32_t resume;
} polymul_regs;

#define POLYMUL_BASE 0x04050000U
#define POLYMUL ((polymul_regs*)POLYMUL_BASE)
#define POLYMUL_IRQ 69U
#define POLYMUL_IDENTITY 0x4c554d50U
#define POLYMUL_VERSION 1U

typedef enum {
    POLYMUL_ERROR_OUT_OF_RANGE = 16,
    POLYMUL_ERROR_OVERLAP = 17,
} polymul_error;

typedef enum {
    POLYMUL_OPCODE_LOAD = 0,
    POLYMUL_OPCODE_STORE = 1,
    POLYMUL_OPCODE_COMBINE = 2,
    POLYMUL_OPCODE_SPREAD = 3,
    POLYMUL_OPCODE_MULTIPLY = 4,
    POLYMUL_OPCODE_SCATTER = 5,
} polymul_opcode;

typedef enum {
    POLYMUL_FORMAT_PLAIN = 0,
    POLYMUL_FORMAT_TRITS = 1,
    POLYMUL_FORMAT_BINOMIAL = 2,
} polymul_format;

typedef enum {
    POLYMUL_RING_NEGACYCLIC = 0,
    POLYMUL_RING_CYCLIC = 1,
    POLYMUL_RING_TRINOMIAL = 2,
} polymul_ring;
