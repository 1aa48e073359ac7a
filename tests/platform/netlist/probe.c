/* Does one experiment on the device at 0x11000000, and prints what it measured. Its console input
 * is a letter for the experiment, and a number. */
#include <stdint.h>
#include <stdio.h>

enum { RAISE, LOWER, ANNOTATE, STALL, ADDRESS, STORE, FAIL, FAIL_LATER, HANG, LEVEL };
enum { SOURCE = 20, EXTERNAL = 1 << 11 };

static volatile uint32_t* const device = (uint32_t*)0x11000000;
static volatile uint32_t* const plic = (uint32_t*)0x0c000000;
static volatile uint32_t flag;

#define TIME_WRITE(index, value, then)                               \
    uint32_t start;                                                  \
    uint32_t end;                                                    \
    __asm__ volatile("rdcycle %0; sw %3, 0(%2);" then "; rdcycle %1" \
                     : "=&r"(start), "=r"(end)                       \
                     : "r"(&device[index]), "r"(value)               \
                     : "memory");                                    \
    return end - start

static uint32_t time_write(unsigned index, uint32_t value) {
    TIME_WRITE(index, value, "");
}

static void enable_interrupt(void) {
    plic[SOURCE] = 1;
    plic[0x2000 / 4] = 1 << SOURCE;
    __asm__ volatile("csrs mie, %0" ::"r"(EXTERNAL));
}

static uint32_t time_sleep(uint32_t cycles) {
    enable_interrupt();
    TIME_WRITE(RAISE, cycles, "wfi");
}

/* The handler gives the number of instructions, of one cycle each, that ran before it. */
static uint32_t count_until_interrupt(uint32_t cycles) {
    uint32_t count = 0;
    enable_interrupt();
    __asm__ volatile(
        "la t0, 1f; csrrw t0, mtvec, t0; csrsi mstatus, 8; sw %2, 0(%1)\n"
        ".rept 200; addi %0, %0, 1; .endr\n"
        ".balign 4; 1: csrw mtvec, t0"
        : "+r"(count)
        : "r"(device), "r"(cycles)
        : "t0", "memory");
    return count;
}

/* How many loads, one in every two cycles, see the device's write. */
static uint32_t count_after_store(uint32_t cycles) {
    uint32_t count = 0;
    flag = 0;
    device[ADDRESS] = (uint32_t)&flag;
    __asm__ volatile("sw %3, 0(%2); .rept 100; lw t0, 0(%1); add %0, %0, t0; .endr"
                     : "+r"(count)
                     : "r"(&flag), "r"(&device[STORE]), "r"(cycles)
                     : "t0", "memory");
    return count;
}

static uint32_t experiment(char letter, uint32_t number) {
    switch (letter) {
        case 'a': return time_write(ANNOTATE, number);
        case 'w': return time_write(STALL, number);
        case 's': return time_sleep(number);
        case 'i': return count_until_interrupt(number);
        case 'b': return count_after_store(number);
        case 't': return time_write(FAIL, 0);
        case 'e': return time_write(FAIL_LATER, 50) + time_sleep(1000);
        case 'h': return time_write(HANG, 0);
        case 'r': return device[number / 4];
        default: return 0;
    }
}

int main(void) {
    char letter = 0;
    unsigned long number = 0;
    while (scanf(" %c%lu", &letter, &number) == 2 && letter != '.') {
        printf("%lu ", (unsigned long)experiment(letter, number));
        if (letter == 's' || letter == 'i') {
            device[LOWER] = 0;
            plic[0x200004 / 4] = plic[0x200004 / 4];
        }
    }
    return 0;
}
