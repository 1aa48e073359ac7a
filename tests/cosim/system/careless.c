/* Reads and writes the registers of each accelerator at random, busy or not, and prints what it
 * saw. A model and its RTL must print the same. */
#include <inttypes.h>
#include <stdio.h>

#include "bsp/interrupts.h"
#include "drivers/accel.h"

enum { SLOTS = 16, SLOT_SIZE = 0x10000, WORDS = 36, ROUNDS = 1500 };

static uint32_t random_below(uint32_t bound) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % bound;
}

static uint32_t poke(accelerator_regs* block) {
    volatile uint32_t* const word = (volatile uint32_t*)block + random_below(WORDS);
    switch (random_below(8)) {
        case 0: block->control = random_below(8) == 0 ? random_below(16) : 0; break;
        case 1: block->control = random_below(2) * ACCELERATOR_CONTROL_ACKNOWLEDGE; break;
        case 2: *word = random_below(4); break;
        case 3: ((volatile uint8_t*)word)[random_below(4)] = (uint8_t)random_below(2); break;
        case 4: return block->status;
        case 5:
            if (random_below(4) == 0) {
                block->control = ACCELERATOR_CONTROL_ZEROIZE * random_below(2);
                block->control = ACCELERATOR_CONTROL_START;
                block->control = ACCELERATOR_CONTROL_START | random_below(4);
            }
            return block->status;
        default: return *word;
    }
    return 0;
}

int main(void) {
    for (unsigned slot = 0; slot < SLOTS; ++slot) {
        accelerator_regs* const block = (accelerator_regs*)(0x04000000 + slot * SLOT_SIZE);
        if (!device_present(block)) {
            continue;
        }
        uint32_t digest = 0;
        for (unsigned word = 0; word < WORDS; ++word) {
            digest = (digest ^ ((volatile uint32_t*)block)[word]) * 0x01000193U;
        }
        for (unsigned round = 0; round < ROUNDS; ++round) {
            digest = (digest ^ poke(block)) * 0x01000193U;
        }
        printf("slot %u: %08" PRIx32 "\n", slot, digest);
    }
    return 0;
}
