/* One-time programmable memory. Read it as memory; these functions change it, for good. Offsets
 * count from its start. A set of regions has a bit for each of the 32. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "drivers/regs/otp_regs.h"

/* Where a board has the OTP by default. Its controller is then OTP. */
#define OTP_MEMORY 0x1f000000u

/* Sets the bits that are 1 in the words, and polls. Gives OTP_ERROR_NONE or the first error. */
otp_error otp_program(otp_regs* otp, uint32_t offset, const uint32_t* words, size_t count);

/* These regions can never be programmed again. Region 31 holds the locks themselves. */
static inline otp_error otp_lock(otp_regs* otp, uint32_t regions) {
    return otp_program(otp, otp->size - sizeof regions, &regions, 1);
}

/* Until the next reset, these regions read as 0 and cannot be programmed. */
static inline void otp_hide(otp_regs* otp, uint32_t regions) {
    __asm__ volatile("" ::: "memory");
    otp->hidden = regions;
    __asm__ volatile("" ::: "memory");
}
