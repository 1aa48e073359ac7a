/* Sets a user's register and the SoC's storage in motion, and reboots, in eight phases. */
#include "bsp/interrupts.h"
#include "check.h"
#include "drivers/flash.h"
#include "drivers/otp.h"

#define LATCH BOARD_REGISTER(0x11000000)
#define BOOTS BOARD_REGISTER(0x80500000) /* In the heap, which start-up leaves alone. */

int main(void) {
    const uint32_t boots = BOOTS++;
    if (boots == 8) {
        printf("latch %lu, pending %lx", (unsigned long)LATCH,
               (unsigned long)BOARD_REGISTER(BOARD_PLIC + 0x1000));
        return 0;
    }
    if (device_present(FLASH)) {
        CHECK(FLASH->status == 0 && FLASH->protected_size == 0 && OTP->hidden == 0);
        const uint32_t left = BOARD_REGISTER(FLASH_MEMORY + 4 * boots);
        CHECK(boots == 0 || (left != 0 && left != ~0u && BOARD_REGISTER(OTP_MEMORY) == 1));
        CHECK(otp_program(OTP, 0, &(uint32_t){1}, 1) == OTP_ERROR_NONE);
        otp_hide(OTP, 1);
        flash_protect(FLASH, 4);
        FLASH->address = 4 * boots + 4;
        FLASH->command = FLASH_OPERATION_PROGRAM;
    }
    LATCH = 5;
    for (volatile uint32_t i = 0; i < boots; i++) {
    }
    BOARD_REGISTER(BOARD_FINISHER) = 0x7777;
    return 1;
}
