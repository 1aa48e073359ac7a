/* Generated from rtl/otp/otp.rdl by tools/regmap. Do not edit. */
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
    const volatile uint32_t locks;
    volatile uint32_t hidden;
} otp_regs;

#define OTP_BASE 0x05030000U
#define OTP ((otp_regs*)OTP_BASE)
#define OTP_IRQ 83U
#define OTP_STATUS_BUSY 0x1U
#define OTP_STATUS_DONE 0x2U
#define OTP_STATUS_ERROR_MASK 0x70U
#define OTP_STATUS_ERROR_SHIFT 4U
#define OTP_IRQ_ENABLE_DONE 0x1U

typedef enum {
    OTP_OPERATION_PROGRAM = 1,
    OTP_OPERATION_ERASE = 2,
    OTP_OPERATION_ACKNOWLEDGE = 3,
} otp_operation;

typedef enum {
    OTP_ERROR_NONE = 0,
    OTP_ERROR_BAD_COMMAND = 1,
    OTP_ERROR_BAD_ADDRESS = 2,
    OTP_ERROR_LOCKED = 3,
    OTP_ERROR_OVERRUN = 4,
} otp_error;
