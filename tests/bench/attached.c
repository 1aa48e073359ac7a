/* Waits for stirrer.sv in the way that its input begins with: sleep, poll or compute. */
#include <stdint.h>
#include <stdio.h>

enum { SOURCE = 20, EXTERNAL = 1 << 11, ROUNDS = 1000, CYCLES = 2000 };

static volatile uint32_t* const block = (uint32_t*)0x11000000;
static volatile uint32_t* const plic = (uint32_t*)0x0c000000;
static volatile uint32_t result;

int main(void) {
    const int way = getchar();
    plic[SOURCE] = 1;
    plic[0x2000 / 4] = 1 << SOURCE;
    __asm__ volatile("csrs mie, %0" ::"r"(EXTERNAL));
    for (unsigned round = 0; round < ROUNDS; ++round) {
        *block = CYCLES;
        plic[0x200004 / 4] = plic[0x200004 / 4];
        if (way == 's') {
            __asm__ volatile("wfi");
        }
        for (unsigned i = 0; i < CYCLES / 8 && way == 'c'; ++i) {
            result = result * 33 + i;
        }
        while (*block == 0) {
        }
    }
    return 0;
}
