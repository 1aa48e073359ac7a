#include "drivers/otp.h"

otp_error otp_program(otp_regs* otp, uint32_t offset, const uint32_t* words, size_t count) {
    if (offset > otp->size || count > (otp->size - offset) / sizeof *words) {
        return OTP_ERROR_BAD_ADDRESS;
    }
    otp_error error = OTP_ERROR_NONE;
    for (size_t i = 0; i < count && error == OTP_ERROR_NONE; i++) {
        otp->address = offset + i * sizeof *words;
        otp->data = words[i];
        otp->command = OTP_OPERATION_PROGRAM;
        while (otp->status & OTP_STATUS_BUSY) {
        }
        error = (otp->status & OTP_STATUS_ERROR_MASK) >> OTP_STATUS_ERROR_SHIFT;
    }
    otp->command = OTP_OPERATION_ACKNOWLEDGE;
    __asm__ volatile("" ::: "memory"); /* What was read from the OTP is stale. */
    return error;
}
