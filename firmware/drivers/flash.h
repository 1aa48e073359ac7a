/* NOR flash. Read it as memory; these functions change it. Offsets count from its start. Each
 * function polls until the cells have changed, and gives FLASH_ERROR_NONE or the first error. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "drivers/regs/flash_regs.h"

/* Where a board has the flash by default. Its controller is then FLASH. */
#define FLASH_MEMORY 0x22000000u

/* Sets whole sectors to 0xff. Both numbers must be multiples of the sector size. */
flash_error flash_erase(flash_regs* flash, uint32_t offset, size_t size);

/* Clears the bits that are 0 in the data, word by word from the lowest. Any alignment will do. */
flash_error flash_program(flash_regs* flash, uint32_t offset, const void* data, size_t size);

/* Until the next reset, the first `size` bytes cannot be changed. */
static inline void flash_protect(flash_regs* flash, uint32_t size) {
    flash->protected_size = size;
}
