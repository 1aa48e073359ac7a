/* The porting layer for a program in machine mode. It needs no trap vector, and no atomics. */
#include "pqvp/port.h"

#include <stddef.h>

#include "bsp/interrupts.h"

enum { FIRST_SLOT = 0x04000000, SLOT_SIZE = 0x10000, SLOTS = 16, FIRST_SOURCE = 64 };

/* Nearly 10^9 cycles: the holder is not being scheduled. */
enum { LOCK_TRIES = 1 << 26 };

static bool is_locked;

/* Spins, which is right among tasks that share the CPU by time slices. */
__attribute__((weak)) bool pqvp_port_lock(void) {
    for (uint32_t tries = 0; tries < LOCK_TRIES; ++tries) {
        const uint32_t were_enabled = interrupts_hold();
        const bool was_free = !is_locked;
        is_locked = true;
        interrupts_restore(were_enabled);
        /* With interrupts off, as in a handler, the holder cannot go on. */
        if (was_free || !were_enabled) {
            return was_free;
        }
    }
    return false;
}

__attribute__((weak)) void pqvp_port_unlock(void) {
    __asm__ volatile("" ::: "memory");
    is_locked = false;
}

__attribute__((weak)) unsigned pqvp_port_interrupt(const accelerator_regs* block) {
    const unsigned slot = ((uintptr_t)block - FIRST_SLOT) / SLOT_SIZE;
    return slot < SLOTS ? FIRST_SOURCE + slot : 0;
}

/* A block's interrupt, and how the program had set it up. */
typedef struct {
    accelerator_regs* block;
    unsigned source;
    uint32_t priority;
    uint32_t enables;
} borrowed_source;

static inline void borrow(borrowed_source* line) {
    line->priority = PLIC_PRIORITY(line->source);
    line->enables = PLIC_ENABLES(line->source);
    PLIC_PRIORITY(line->source) = BOARD_PLIC_TOP_PRIORITY;
    PLIC_ENABLES(line->source) = line->enables | 1u << line->source % 32;
    line->block->irq_enable = ACCELERATOR_IRQ_ENABLE_DONE;
}

static inline void give_back(const borrowed_source* line) {
    line->block->irq_enable = 0;
    /* At the top priority, the claim is ours. If it ties with another, that one asks again. */
    if (PLIC_PENDING(line->source) >> line->source % 32 & 1) {
        plic_complete(plic_claim());
    }
    PLIC_ENABLES(line->source) = line->enables;
    PLIC_PRIORITY(line->source) = line->priority;
}

/* Sleeps with handlers held off, so the program's own never sees a block's interrupt. Any other
 * interrupt ends the sleep too, and is taken on the way out. */
__attribute__((weak)) bool pqvp_port_wait(accelerator_regs* block, accelerator_regs* other) {
    borrowed_source first = {.block = block, .source = pqvp_port_interrupt(block)};
    borrowed_source second = {.block = other, .source = other ? pqvp_port_interrupt(other) : 0};
    if (first.source == 0 || (other != NULL && second.source == 0)) {
        return true;
    }
    const uint32_t were_enabled = interrupts_hold();
    const uint32_t mie = CSR_READ(mie);
    CSR_SET(mie, MIE_EXTERNAL);
    borrow(&first);
    if (other != NULL) {
        borrow(&second);
    }
    if (block->status & (other != NULL ? other->status : ~0u) & ACCELERATOR_STATUS_BUSY) {
        wait_for_interrupt();
    }
    if (other != NULL) {
        give_back(&second);
    }
    give_back(&first);
    CSR_WRITE(mie, mie);
    interrupts_restore(were_enabled);
    return true;
}
