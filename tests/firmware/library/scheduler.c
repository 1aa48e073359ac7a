#include "scheduler.h"

#include "bsp/interrupts.h"
#include "check.h"

#define MTIMECMP ((volatile uint32_t*)(BOARD_CLINT + 0x4000))
#define CAUSE_TIMER 0x80000007u

enum { CAUSE_ECALL = 11, STACK_WORDS = 12 * 1024 / 4, SHORTEST_SLICE = 50 };

/* As switch.S has it: xN at index N, and the pc in the place of x0. */
typedef struct {
    uint32_t words[32];
} frame;

void on_trap(void);

volatile unsigned preemptions;
bool ignores_lock;

static _Alignas(16) uint32_t stacks[TASKS][STACK_WORDS];
static frame* frames[TASKS + 1];
static unsigned current = TASKS;

/* Called by switch.S. */
frame* next_task(frame* interrupted) {
    static uint32_t dice = 1;
    const uint32_t cause = CSR_READ(mcause);
    CHECK(cause == CAUSE_TIMER || cause == CAUSE_ECALL);
    interrupted->words[0] += cause == CAUSE_ECALL ? 4 : 0;
    preemptions += cause == CAUSE_TIMER;
    frames[current] = interrupted;
    current = (current + 1) % TASKS;

    dice = dice * 1664525 + 1013904223;
    const uint64_t end = timer_now() + SHORTEST_SLICE + (dice >> 22);
    MTIMECMP[1] = (uint32_t)(end >> 32);
    MTIMECMP[0] = (uint32_t)end;
    return frames[current];
}

void run_tasks(void (*const tasks[TASKS])(void)) {
    for (unsigned i = 0; i < TASKS; ++i) {
        frames[i] = (frame*)(stacks[i] + STACK_WORDS) - 1;
        frames[i]->words[0] = (uintptr_t)tasks[i];
    }
    MTIMECMP[1] = ~0u;
    CSR_WRITE(mtvec, on_trap);
    CSR_SET(mie, MIE_TIMER);
    interrupts_enable();
    yield();
    abort();
}
