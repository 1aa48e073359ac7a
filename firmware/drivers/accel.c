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

static inline bool is_busy(const accelerator_regs* block) {
    return block->status & ACCELERATOR_STATUS_BUSY;
}

static inline void attach(const accelerator_regs* block) {
    const unsigned slot = ((uintptr_t)block - FIRST_SLOT) / SLOT_SIZE;
    if (!(attached_slots & 1U << slot)) {
        attached_slots |= 1U << slot;
        interrupt_attach(FIRST_SOURCE + slot, silence_finished_blocks);
    }
}

/* Until one of the two is idle. `other` may be null. */
__attribute__((always_inline)) static inline void sleep_while_busy(accelerator_regs* block,
                                                                   accelerator_regs* other) {
    const uint32_t were_enabled = CSR_READ(mstatus) & MSTATUS_MIE;

    /* With handlers held off, none can run between the look at the status and the sleep. */
    interrupts_disable();
    attach(block);
    if (other != NULL) {
        attach(other);
    }
    while (is_busy(block) && (other == NULL || is_busy(other))) {
        block->irq_enable = ACCELERATOR_IRQ_ENABLE_DONE;
        if (other != NULL) {
            other->irq_enable = ACCELERATOR_IRQ_ENABLE_DONE;
        }
        wait_for_interrupt();
        interrupts_enable();
        interrupts_disable();
    }
    block->irq_enable = 0;
    if (other != NULL) {
        other->irq_enable = 0;
    }
    CSR_SET(mstatus, were_enabled);
}

accel_status accel_sleep(accelerator_regs* block) {
    sleep_while_busy(block, NULL);
    return accel_poll(block);
}

accel_status accel_recover(accelerator_regs* block) {
    dma_cancel(ACCEL_CHANNELS);
    if (block->status & ACCELERATOR_STATUS_OVERRUN) {
        block->control = ACCELERATOR_CONTROL_ACKNOWLEDGE;
        return ACCELERATOR_ERROR_ABORTED;
    }
    /* A zeroize may just have cleared the code. */
    const accel_status error = block->error;
    return error != ACCELERATOR_ERROR_NONE ? error : ACCELERATOR_ERROR_ABORTED;
}

static uint32_t failed_channels(void) {
    return DMA->status >> DMA_STATUS_FAILED_SHIFT & ACCEL_CHANNELS;
}

accel_status accel_abandon(accelerator_regs* block) {
    accel_zeroize(block);
    block->control = ACCELERATOR_CONTROL_ACKNOWLEDGE;
    const uint32_t failed = failed_channels();
    if (failed != 0) {
        return ACCEL_DMA_FAILED + dma_recover(ACCEL_CHANNELS, failed);
    }
    dma_cancel(ACCEL_CHANNELS);
    return ACCELERATOR_ERROR_ABORTED;
}

/* An idle block moves no beat. Its error may be gone, since a second zeroize clears it. */
static bool is_stranded(unsigned channel, const accelerator_regs* end) {
    return !is_busy(end) && DMA->channel[channel].remaining != 0;
}

accel_status accel_watch_pipe(accelerator_regs* block, accelerator_regs* other_end) {
    while (is_busy(block)) {
        if (failed_channels() != 0 || is_stranded(DMA_PIPE, other_end)) {
            return accel_abandon(block);
        }
        if (!accel_waits_by_interrupt) {
            accel_poll_a_while(&block->status, ACCELERATOR_STATUS_BUSY);
        } else if (is_busy(other_end)) {
            sleep_while_busy(block, other_end);
        } else if (!is_stranded(DMA_PIPE, other_end)) {
            return accel_sleep(block);
        }
    }
    return accel_poll(block);
}

accel_status accel_watch_feed(accelerator_regs* block) {
    for (;;) {
        const bool was_idle = !is_busy(block);
        const uint32_t status = accel_poll_a_while(&DMA->status, DMA_BIT(DMA_FEED));
        if (!(status & DMA_BUSY_OR_FAILED(DMA_BIT(DMA_FEED)))) {
            return ACCEL_OK;
        }
        if (was_idle || failed_channels() != 0) {
            return accel_abandon(block);
        }
    }
}

accel_status accel_watch_drain(accelerator_regs* block) {
    while (DMA->status & DMA_BUSY_OR_FAILED(DMA_BIT(DMA_DRAIN))) {
        if (failed_channels() != 0 ||
            (DMA->channel[DMA_DRAIN].source == (uintptr_t)block && is_stranded(DMA_DRAIN, block))) {
            return accel_abandon(block);
        }
    }
    return ACCEL_OK;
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
    return accel_finish_into(block, output, output_size);
}
