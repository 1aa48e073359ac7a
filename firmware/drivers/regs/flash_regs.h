/* Generated from rtl/flash/flash.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include <stdint.h>

typedef struct {
    volatile uint32_t command;
    const volatile uint32_t status;
    volatile uint32_t irq_enable;
    volatile uint32_t address;
    volatile uint32_t data;
    const volatile uint32_t size;
    const volatile uint32_t sector_size;
    volatile uint32_t protected_size;
} flash_regs;

#define FLASH_BASE 0x05020000U
#define FLASH ((flash_regs*)FLASH_BASE)
#define FLASH_IRQ 82U
#define FLASH_STATUS_BUSY 0x1U
#define FLASH_STATUS_DONE 0x2U
#define FLASH_STATUS_ERROR_MASK 0x70U
#define FLASH_STATUS_ERROR_SHIFT 4U
#define FLASH_IRQ_ENABLE_DONE 0x1U

typedef enum {
    FLASH_OPERATION_PROGRAM = 1,
    FLASH_OPERATION_ERASE = 2,
    FLASH_OPERATION_ACKNOWLEDGE = 3,
} flash_operation;

typedef enum {
    FLASH_ERROR_NONE = 0,
    FLASH_ERROR_BAD_COMMAND = 1,
    FLASH_ERROR_BAD_ADDRESS = 2,
    FLASH_ERROR_LOCKED = 3,
    FLASH_ERROR_OVERRUN = 4,
} flash_error;
