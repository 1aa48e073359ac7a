/* Two tasks that the timer preempts. What they print does not depend on where it strikes. */
#include <stdio.h>

#include "bsp/interrupts.h"
#include "scenarios.h"

#define MTIMECMP ((volatile uint32_t*)(BOARD_CLINT + 0x4000))

enum { TICKS_PER_SLICE = 500, FRAME_WORDS = 32, GLOBAL_POINTER = 3 };

static uint32_t second_stack[256] __attribute__((aligned(16)));
static uint32_t* waiting_frame;
static volatile unsigned turn;
static volatile uint32_t second_result;

static void start_slice(void) {
    const uint64_t end = timer_now() + TICKS_PER_SLICE;
    MTIMECMP[1] = UINT32_MAX;
    MTIMECMP[0] = (uint32_t)end;
    MTIMECMP[1] = (uint32_t)(end >> 32);
}

/* A frame holds the task's pc, and then each register at its own number. */
__attribute__((used)) static uint32_t* switch_tasks(uint32_t* frame) {
    uint32_t* next = waiting_frame;
    waiting_frame = frame;
    start_slice();
    return next;
}

#define EACH_REGISTER(op)                                                                      \
    ".irp "                                                                                    \
    "n,1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" op \
    " x\\n, 4*\\n(sp)\n.endr\n"

__attribute__((naked, aligned(4))) static void on_timer(void) {
    __asm__("addi sp, sp, -128\n" EACH_REGISTER("sw"));
    __asm__("csrr t0, mepc; sw t0, 0(sp); mv a0, sp; call switch_tasks");
    __asm__("mv sp, a0; lw t0, 0(sp); csrw mepc, t0\n" EACH_REGISTER("lw"));
    __asm__("addi sp, sp, 128; mret");
}

/* Neither task can finish unless the other is let in, ten times over. */
static uint32_t work(unsigned task) {
    uint32_t state = task + 1;
    for (unsigned round = 0; round < 10; round++) {
        for (unsigned i = 0; i < 3000; i++) {
            state = state * 1664525 + state / (i + 1) + 1013904223;
        }
        while (turn != 2 * round + task) {
        }
        turn++;
    }
    return state;
}

static void second_task(void) {
    second_result = work(1);
    for (;;) {
    }
}

void two_tasks(void) {
    waiting_frame = second_stack + 256 - FRAME_WORDS;
    waiting_frame[0] = (uintptr_t)second_task;
    __asm__("mv %0, gp" : "=r"(waiting_frame[GLOBAL_POINTER]));
    CSR_WRITE(mtvec, on_timer);
    start_slice();
    CSR_SET(mie, MIE_TIMER);
    interrupts_enable();

    const uint32_t first_result = work(0);
    while (second_result == 0) {
    }
    interrupts_disable();
    printf("%08lx %08lx\n", (unsigned long)first_result, (unsigned long)second_result);
}
