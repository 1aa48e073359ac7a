/* Uses the extension that a letter on the console chooses. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { STATE_ENTROPY = 2, STATE_DEAD = 3 };

static uint32_t poll_seed(void) {
    uint32_t value;
    __asm__ volatile("csrrw %0, 0x15, zero" : "=r"(value));
    return value;
}

/* Prints each change of state, and the first samples. */
static void gather_entropy(void) {
    uint32_t state = ~0U;
    for (int samples = 0; samples < 4 && state != STATE_DEAD;) {
        const uint32_t value = poll_seed();
        if (value >> 30 == STATE_ENTROPY) {
            printf("%04lx ", (unsigned long)value & 0x3fffffff);
            samples++;
        } else if (value >> 30 != state && (samples == 0 || value >> 30 == STATE_DEAD)) {
            printf("state%lu ", (unsigned long)value >> 30);
        }
        state = value >> 30;
    }
}

__attribute__((aligned(4))) static void exit_on_trap(void) {
    exit(9);
}

int main(void) {
    uint32_t value = 0x80;
    switch (getchar()) {
        case 's': gather_entropy(); return 0;
        case 'r': __asm__ volatile("csrr %0, 0x15" : "=r"(value)); break;
        case 'f': __asm__ volatile(".word 0x00b57553"); break; /* fadd.s */
        case 'h':
            __asm__ volatile("csrw mtvec, %0" ::"r"(exit_on_trap));
            __attribute__((fallthrough));
        default: __asm__ volatile("clz %0, %0" : "+r"(value));
    }
    printf("%lu", (unsigned long)value);
    return 0;
}
