/* The first letter on the console chooses what a core is put through. */
#include <stdio.h>

#include "bsp/interrupts.h"
#include "bsp/marks.h"

#define NOWHERE ((volatile uint32_t*)0x05f00000)
#define UART ((volatile uint8_t*)BOARD_UART)

enum { DATA = 0, INTERRUPTS = 1, LINE_STATUS = 5 };

static volatile uint32_t cells[4];
static volatile unsigned ticks;

/* The compiler has no use for these registers here, so a message that names them means this code.
 */
__attribute__((noinline)) static uint32_t compute(void) {
    uint32_t result;
    REGION_BEGIN(REGION_SIGN);
    __asm__ volatile(
        "li t3, 0x5c3; li t4, 0x6c5; xor t5, t3, t4\n"
        "mv t6, %1; sh t3, 2(t6); lb t4, 2(t6); add %0, t4, t5"
        : "=r"(result)
        : "r"(cells)
        : "t3", "t4", "t5", "t6", "memory");
    REGION_END(REGION_SIGN);
    return result;
}

__attribute__((noinline)) static uint32_t fall_over(void) {
    return *NOWHERE;
}

static void tick(void) {
    if (++ticks < 40) {
        timer_call_at(timer_now() + 20 + ticks, tick);
    }
}

static void quieten_uart(void) {
    UART[INTERRUPTS] = 0;
    ++ticks;
}

/* Interrupts land all over a loop of loads, stores and divisions, and then on a sleeping core. */
static unsigned take_interrupts(void) {
    timer_call_at(timer_now() + 10, tick);
    interrupts_enable();
    for (uint32_t i = 1; ticks < 40; ++i) {
        cells[i % 4] += cells[(i + 1) % 4] / i + i;
    }
    interrupt_attach(BOARD_UART_SOURCE, quieten_uart);
    UART[INTERRUPTS] = 2;
    timer_call_at(timer_now() + 1000, tick);
    while (ticks < 42) {
        wait_for_interrupt();
    }
    return ticks;
}

static volatile uint32_t causes;

__attribute__((interrupt("machine"), aligned(256))) static void skip(void) {
    causes = causes << 4 | CSR_READ(mcause);
    CSR_WRITE(mepc, CSR_READ(mepc) + 4);
}

static uint32_t take_exceptions(void) {
    const bool is_there = device_present(NOWHERE);
    CSR_WRITE(mtvec, skip);
    __asm__ volatile(
        ".option push; .option norvc\n"
        "li t3, 0x1234; csrw mscratch, t3; csrr t5, mscratch\n"
        "ecall; ebreak; lw t3, 0(%0); sw t3, 0(%0); .word 0xffffffff\n"
        "sw t5, 1(%1); lw t3, 3(%1); fence; csrr t3, mcycle; csrr t3, marchid; csrr t3, 0x7c0\n"
        ".option pop" ::"r"(NOWHERE),
        "r"(cells)
        : "t3", "t5", "memory");
    return causes + is_there;
}

/* picolibc's getchar() has an atomic instruction, which these cores lack. */
static char read_letter(void) {
    while ((UART[LINE_STATUS] & 1) == 0) {
    }
    return UART[DATA];
}

int main(void) {
    switch (read_letter()) {
        case 'c': printf("%lx\n", (unsigned long)compute()); break;
        case 'e': printf("%lx\n", (unsigned long)take_exceptions()); break;
        case 'f': printf("%lx\n", (unsigned long)fall_over()); break;
        case 'i': printf("%u\n", take_interrupts()); break;
        case 'j': ((void (*)(void))NOWHERE)(); break;
        case 'm':
            CSR_WRITE(mtvec, (uintptr_t)skip + 4);
            __asm__ volatile("ecall");
            break;
        case 'r':
            puts("again");
            BOARD_REGISTER(BOARD_FINISHER) = 0x7777;
            for (;;) {
            }
        case 'w': wait_for_interrupt(); break;
        default: return 1;
    }
    return 0;
}
