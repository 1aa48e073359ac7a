/* Generated from rtl/common/accelerator.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include <stdint.h>

typedef struct {
    const volatile uint32_t id;
    const volatile uint32_t version;
    const volatile uint32_t params;
    volatile uint32_t control;
    const volatile uint32_t status;
    volatile uint32_t irq_enable;
    const volatile uint32_t error;
    const volatile uint32_t busy_cycles;
    uint32_t reserved_20[8];
} accelerator_regs;

#define ACCELERATOR_CONTROL_START 0x1U
#define ACCELERATOR_CONTROL_ABORT 0x2U
#define ACCELERATOR_CONTROL_ZEROIZE 0x4U
#define ACCELERATOR_CONTROL_ACKNOWLEDGE 0x8U
#define ACCELERATOR_STATUS_BUSY 0x1U
#define ACCELERATOR_STATUS_DONE 0x2U
#define ACCELERATOR_STATUS_OVERRUN 0x4U
#define ACCELERATOR_STATUS_FAILED 0x8U
#define ACCELERATOR_IRQ_ENABLE_DONE 0x1U
#define ACCELERATOR_ERROR_CODE_MASK 0xffU
#define ACCELERATOR_ERROR_CODE_SHIFT 0U

typedef enum {
    ACCELERATOR_ERROR_NONE = 0,
    ACCELERATOR_ERROR_ABORTED = 1,
    ACCELERATOR_ERROR_BAD_OPCODE = 2,
    ACCELERATOR_ERROR_BAD_ARGUMENT = 3,
    ACCELERATOR_ERROR_BAD_STATE = 4,
} accelerator_error;
