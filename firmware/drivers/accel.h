/* What all accelerators have in common: start, wait, abort and zeroize. */
#pragma once

#include <stdbool.h>

#include "drivers/dma.h"
#include "drivers/regs/accelerator_regs.h"

/* 0, a code from the block's ERROR register, or ACCEL_DMA_FAILED plus a dma_error. */
typedef uint32_t accel_status;

enum { ACCEL_OK = 0, ACCEL_DMA_FAILED = 0x100 };

/* Makes accel_wait() sleep until the interrupt instead of polling. Handlers run meanwhile. */
extern bool accel_waits_by_interrupt;

/* The block must be idle. It latches the arguments, so the next ones may be written at once. */
static inline void accel_start(accelerator_regs* block) {
    block->control = ACCELERATOR_CONTROL_START;
}

/* As accel_wait(), but always by interrupt: for commands of many thousands of cycles. */
accel_status accel_sleep(accelerator_regs* block);

/* Cancels the drivers' transfers after a failed command, and gives its error. */
accel_status accel_recover(accelerator_regs* block);

static inline accel_status accel_poll(accelerator_regs* block) {
    uint32_t status;
    do {
        status = block->status;
    } while (status & ACCELERATOR_STATUS_BUSY);
    return status & ACCELERATOR_STATUS_FAILED ? accel_recover(block) : ACCEL_OK;
}

/* Returns when the block is idle. Its output may still be on the way to memory. */
static inline accel_status accel_wait(accelerator_regs* block) {
    return __builtin_expect(accel_waits_by_interrupt, false) ? accel_sleep(block)
                                                             : accel_poll(block);
}

/* Returns when the block is idle and what DMA_DRAIN takes from it is in memory. */
static inline accel_status accel_finish(accelerator_regs* block) {
    const accel_status status = accel_wait(block);
    if (status != ACCEL_OK) {
        return status;
    }
    const dma_error error = dma_wait(DMA_BIT(DMA_DRAIN));
    return error == DMA_ERROR_NONE ? ACCEL_OK : ACCEL_DMA_FAILED + error;
}

/* Ends any command and wipes the block's state. Transfers are the caller's to cancel. */
static inline void accel_zeroize(accelerator_regs* block) {
    block->control = ACCELERATOR_CONTROL_ZEROIZE;
    while (block->status & ACCELERATOR_STATUS_BUSY) {
    }
}

/* Runs the command whose arguments are set, from memory to memory. A size may be 0. */
accel_status accel_run(accelerator_regs* block, const void* input, size_t input_size, void* output,
                       size_t output_size);
