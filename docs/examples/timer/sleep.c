/* Sleeps for a millisecond on the timer of board.toml. */
#include <stdint.h>
#include <stdio.h>

enum { TIMER_SOURCE = 20, EXTERNAL_INTERRUPT = 1 << 11 };

static volatile uint32_t* const timer = (uint32_t*)0x11000000;
static volatile uint32_t* const plic_priority = (uint32_t*)0x0c000000;
static volatile uint32_t* const plic_enable = (uint32_t*)0x0c002000;

static uint32_t cycles(void) {
    uint32_t count;
    __asm__ volatile("rdcycle %0" : "=r"(count));
    return count;
}

int main(void) {
    plic_priority[TIMER_SOURCE] = 1;
    *plic_enable = 1 << TIMER_SOURCE;
    __asm__ volatile("csrs mie, %0" ::"r"(EXTERNAL_INTERRUPT));

    const uint32_t start = cycles();
    *timer = 1000000;
    __asm__ volatile("wfi");
    printf("slept for %lu cycles\n", (unsigned long)(cycles() - start));
    return 0;
}
