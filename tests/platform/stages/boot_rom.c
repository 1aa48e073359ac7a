/* Starts the next stage, after copying it from its store if there is one. */
#include <stdint.h>
#include <string.h>

#define STORE ((const uint32_t*)0x84000000)
#define NEXT_STAGE 0x81000000

int main(void) {
    if (STORE[0] != 0) {
        memcpy((void*)NEXT_STAGE, STORE, 0x10000);
        __asm__ volatile("fence.i" ::: "memory");
    }
    ((void (*)(void))NEXT_STAGE)();
    return 1;
}
