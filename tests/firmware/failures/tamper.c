#include "tamper.h"

#include <stdio.h>
#include <stdlib.h>

#include "bsp/interrupts.h"

enum { CYCLES_PER_TICK = 10, TICKS_TO_ARM = 20 };

static tampering last;

static void strike(void) {
    last.block->control = last.control;
}

/* For a cycle at most 256 ahead. */
static inline void wait_for_cycle(uint32_t cycle) {
    __asm__ volatile(
        "csrr t0, mcycle; sub t0, %0, t0; slli t0, t0, 1; la t1, 1f; sub t1, t1, t0; jr t1\n"
        ".rept 256\n c.nop\n .endr\n"
        "1:" ::"r"(cycle)
        : "t0", "t1", "memory");
}

void tamper_arm(const tampering* plan) {
    last = *plan;
    accel_waits_by_interrupt = plan->waits_by_interrupt;
    const uint32_t ticks = plan->delay / CYCLES_PER_TICK;
    const uint32_t rest = plan->delay % CYCLES_PER_TICK;
    const uint64_t start = timer_now() + TICKS_TO_ARM;
    timer_call_at(start + ticks, strike);
    interrupts_enable();
    wait_for_cycle((uint32_t)start * CYCLES_PER_TICK - rest);
}

void tamper_disarm(void) {
    CSR_CLEAR(mie, MIE_TIMER);
    while (last.block->status & ACCELERATOR_STATUS_BUSY) {
    }
}

void tamper_fail(const char* subject, const char* complaint) {
    printf("%s %s (%s of %p after %lu cycles, %s)\n", subject, complaint,
           last.control == ACCELERATOR_CONTROL_ABORT ? "abort" : "zeroize", (void*)last.block,
           (unsigned long)last.delay, last.waits_by_interrupt ? "sleeping" : "polling");
    exit(EXIT_FAILURE);
}
