/* What the drivers and the library ask of the system that they run in. bsp/port.c has a weak
 * default for each function, for a program with no operating system. */
#pragma once

#include <stdbool.h>

#include "drivers/regs/accelerator_regs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives the caller sole use of the accelerators, their DMA channels, the entropy source and the
 * library's static memory. False if it gives up. The library never takes it twice. */
bool pqvp_port_lock(void);
void pqvp_port_unlock(void);

/* Passes the time until `block` or `other`, which may be null, is no longer busy. It may return
 * earlier. False is a time-out, after which the driver wipes the block and gives an error.
 * The drivers call it for long commands, and for all if `accel_waits_by_interrupt` is set. */
bool pqvp_port_wait(accelerator_regs* block, accelerator_regs* other);

/* The block's PLIC source, or 0 for none. Only the default pqvp_port_wait() asks. */
unsigned pqvp_port_interrupt(const accelerator_regs* block);

#ifdef __cplusplus
}
#endif
