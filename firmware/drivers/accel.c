#include "drivers/accel.h"

#include "bsp/interrupts.h"

enum { FIRST_SLOT = 0x04000000, SLOT_SIZE = 0x10000, FIRST_SOURCE = 64 };

bool accel_waits_by_interrupt;

static uint32_t attached_slots;

/* Whoever sleeps on a block finds out from its status, so the line need only be silenced. */
static void silence_finished_blocks(void) {
    uintptr_t address = FIRST_SLOT;
    for (uint32_t slots = attached_slots; slots != 0; slots >>= 1, address += SLOT_SIZE) {
        accelerator_regs* block = (accelerator_regs*)address;
        if ((slots & 1) && (block->status & ACCELERATOR_STATUS_DONE)) {
            block->irq_enable = 0;
        }
    }
}

accel_status accel_sleep(accelerator_regs* block) {
    const unsigned slot = ((uintptr_t)block - FIRST_SLOT) / SLOT_SIZE;
    const uint32_t were_enabled = CSR_READ(mstatus) & MSTATUS_MIE;

    /* With handlers held off, none can run between the look at the status and the sleep. */
    interrupts_disable();
    if (!(attached_slots & 1U << slot)) {
        attached_slots |= 1U << slot;
        interrupt_attach(FIRST_SOURCE + slot, silence_finished_blocks);
    }
    while (block->status & ACCELERATOR_STATUS_BUSY) {
        block->irq_enable = ACCELERATOR_IRQ_ENABLE_DONE;
        wait_for_interrupt();
        interrupts_enable();
        interrupts_disable();
    }
    block->irq_enable = 0;
    CSR_SET(mstatus, were_enabled);
    return accel_poll(block);
}

accel_status accel_recover(accelerator_regs* block) {
    dma_cancel(DMA_BIT(DMA_FEED) | DMA_BIT(DMA_DRAIN) | DMA_BIT(DMA_PIPE));
    return block->error;
}

accel_status accel_run(accelerator_regs* block, const void* input, size_t input_size, void* output,
                       size_t output_size) {
    if (input_size > DMA_MAX_LENGTH || output_size > DMA_MAX_LENGTH) {
        return ACCELERATOR_ERROR_BAD_ARGUMENT;
    }
    /* The transfers come first, so that the block never waits. */
    if (output_size != 0) {
        dma_drain(block, output, output_size);
    }
    if (input_size != 0) {
        dma_feed(block, input, input_size);
    }
    accel_start(block);
    return accel_finish(block);
}
