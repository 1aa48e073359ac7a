#include "drivers/flash.h"

#include <stdbool.h>

static flash_error perform(flash_regs* flash, flash_operation operation, uint32_t offset) {
    flash->address = offset;
    flash->command = operation;
    while (flash->status & FLASH_STATUS_BUSY) {
    }
    const uint32_t status = flash->status;
    flash->command = FLASH_OPERATION_ACKNOWLEDGE;
    __asm__ volatile("" ::: "memory"); /* What was read from the flash is stale. */
    return (status & FLASH_STATUS_ERROR_MASK) >> FLASH_STATUS_ERROR_SHIFT;
}

static bool fits(const flash_regs* flash, uint32_t offset, size_t size) {
    const uint32_t end = flash->size;
    return offset <= end && size <= end - offset;
}

flash_error flash_erase(flash_regs* flash, uint32_t offset, size_t size) {
    const uint32_t sector = flash->sector_size;
    if (!fits(flash, offset, size) || size % sector != 0) {
        return FLASH_ERROR_BAD_ADDRESS;
    }
    flash_error error = FLASH_ERROR_NONE;
    for (size_t done = 0; done < size && error == FLASH_ERROR_NONE; done += sector) {
        error = perform(flash, FLASH_OPERATION_ERASE, offset + done);
    }
    return error;
}

flash_error flash_program(flash_regs* flash, uint32_t offset, const void* data, size_t size) {
    if (!fits(flash, offset, size)) {
        return FLASH_ERROR_BAD_ADDRESS;
    }
    const uint8_t* bytes = data;
    flash_error error = FLASH_ERROR_NONE;
    for (size_t done = 0; done < size && error == FLASH_ERROR_NONE;) {
        const uint32_t at = offset + done;
        uint32_t to_clear = 0;
        for (unsigned lane = at % 4; lane < 4 && done < size; lane++) {
            to_clear |= (bytes[done++] ^ 0xffu) << 8 * lane;
        }
        flash->data = ~to_clear;
        error = perform(flash, FLASH_OPERATION_PROGRAM, at - at % 4);
    }
    return error;
}
