/* Runs the function that the first line of console input names. */
#include "scenarios.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bsp/interrupts.h"
#include "bsp/marks.h"
#include "drivers/keccak.h"

#define UART ((volatile uint8_t*)BOARD_UART)

volatile uint32_t counter;
uint8_t digest[32];

__attribute__((noinline)) static void count_up(unsigned by) {
    counter += by;
}

static void hash(void) {
    for (unsigned i = 1; i <= 200; i++) {
        count_up(i);
    }
    accel_waits_by_interrupt = true;
    keccak_hash(KECCAK_MODE_SHA3_256, digest, sizeof digest, "abc", 3);
    printf("%02x%02x %lu\n", digest[0], digest[1], (unsigned long)counter);
}

static void fail(void) {
    exit(42);
}

static void clear_whole_plic(void) {
    for (unsigned source = 1; source < 1024; source++) {
        PLIC_PRIORITY(source) = 0;
        PLIC_ENABLES(source) = 0;
    }
}

static void regions(void) {
    for (int pass = 0; pass < 2; pass++) {
        REGION_BEGIN(REGION_DECAPS);
        __asm__ volatile("nop; nop; nop");
        REGION_PAUSE();
        count_up(1);
        REGION_RESUME();
        REGION_END(REGION_DECAPS);
    }
}

static void echo_byte(void) {
    putchar(UART[0]);
}

/* Until the input ends, when nothing can wake it. */
static void echo_by_interrupt(void) {
    interrupt_attach(BOARD_UART_SOURCE, echo_byte);
    UART[1] = 1;
    interrupts_enable();
    for (;;) {
        wait_for_interrupt();
    }
}

static void spin(void) {
    puts("spinning");
    for (;;) {
        counter++; /* spin */
    }
}

__attribute__((noinline)) static void poke(volatile uint32_t* address) {
    *address = 1; /* poke */
}

static void wild_store(void) {
    KECCAK->mode = KECCAK_MODE_SHAKE128;
    poke((uint32_t*)0x40000000); /* wild_store */
    counter++;
}

__attribute__((noinline)) static uint32_t descend(uint32_t depth) {
    volatile uint32_t frame[500];
    frame[0] = depth;
    return depth == counter - 1 ? 0 : descend(depth + 1) ^ frame[0];
}

static void recurse(void) {
    counter = descend(0);
}

static void fall_into_trap(void) {
    if (counter == 0) {
        __builtin_trap();
    }
    counter++;
}

static void wake_up(void) {
    counter++;
}

static void doze(void) {
    timer_call_at(timer_now() + 50, wake_up);
    interrupts_enable();
    wait_for_interrupt();
    uint32_t cycles, instructions; /* Lockstep compares these with the RTL's. */
    __asm__ volatile("csrr %0, mcycleh; csrr %0, mcycle; csrr %1, minstreth; csrr %1, minstret"
                     : "=r"(cycles), "=r"(instructions));
    printf("%lx %lx\n", (unsigned long)cycles, (unsigned long)instructions);
}

static void task(void) {
    volatile uint32_t local[4] = {0};
    exit((int)local[0]);
}

static void task_on_the_heap(void) {
    extern char __heap_end[];
    __asm__ volatile("andi sp, %0, -16; jalr %1" ::"r"((uintptr_t)__heap_end - 64), "r"(task)
                     : "memory");
}

/* It takes over the top of the stack, and uses more than this image reserves. */
static void second_stage(void) {
    static uint32_t code[] = {
        0x00050113, /* mv sp, a0 */
        0x40b10133, /* sub sp, sp, a1 */
        0x00012023, /* sw zero, 0(sp) */
        0x00d62023, /* sw a3, 0(a2) */
    };
    extern char __stack[], __heap_end[];
    ((void (*)(char*, size_t, uint32_t, uint32_t))code)(__stack, __stack - __heap_end + 64,
                                                        BOARD_FINISHER, 0x5555);
}

static void one_large_frame(void) {
    volatile uint8_t frame[520 * 1024];
    frame[0] = 0;
    counter = frame[0];
}

static const scenario scenarios[] = {
    SCENARIO(hash),
    SCENARIO(fail),
    SCENARIO(clear_whole_plic),
    SCENARIO(regions),
    SCENARIO(echo_by_interrupt),
    SCENARIO(spin),
    SCENARIO(wild_store),
    SCENARIO(recurse),
    SCENARIO(two_tasks),
    SCENARIO(fall_into_trap),
    SCENARIO(doze),
    SCENARIO(task_on_the_heap),
    SCENARIO(second_stage),
    SCENARIO(one_large_frame),
    {0},
};

static const scenario* find(const scenario* list, const char* name) {
    while (list->name != NULL && strcmp(list->name, name) != 0) {
        list++;
    }
    return list->name != NULL ? list : NULL;
}

int main(void) {
    char name[40];
    fgets(name, sizeof name, stdin);
    name[strcspn(name, "\n")] = 0;
    const scenario* chosen = find(scenarios, name);
    (chosen != NULL ? chosen : find(mistakes, name))->run();
    return 0;
}
