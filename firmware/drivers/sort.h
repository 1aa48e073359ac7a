/* Sorting and fixed-weight sampling on the sort block. Times depend on lengths alone. */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/sort_regs.h"

/* Runs one command, and leaves the block wiping itself. The output may be the input.
 * A sampler gives `count` digits of two bits; a plain sort ignores `weight`. */
accel_status sort_run(sort_opcode opcode, void* output, const void* input, uint32_t count,
                      uint32_t weight);
