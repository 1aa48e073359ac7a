/* Firmware gone wrong, by --seed: it programs the accelerators and the DMA engine at random, and
 * now and then runs random bytes. How it ends does not matter; the host must outlive it. */
#include <stdint.h>

#include "bsp/board.h"
#include "bsp/csr.h"
#include "drivers/dma.h"
#include "drivers/regs/accelerator_regs.h"
#include "drivers/trng.h"

enum { FIRST_SLOT = 0x04000000, SLOT_SIZE = 0x10000, SLOTS = 12, FIRST_ARGUMENT = 0x40 };

static const uint32_t end_of_ram = 0x88000000;

static uint32_t state;
static _Alignas(8) uint32_t arena[4096];

static uint32_t next(void) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state;
}

static uint32_t any_slot(void) {
    return FIRST_SLOT + next() % SLOTS * SLOT_SIZE;
}

static uint32_t any_number(void) {
    const uint32_t magnitude = next() >> next() % 32;
    return next() % 4 == 0 ? magnitude : next() % 8;
}

static uint32_t any_address(void) {
    switch (next() % 16) {
        case 0: return next() & 0x7fffffff;
        case 1: return end_of_ram - any_number();
        case 2: return -any_number();
        default: return next() % 2 ? any_slot() : (uintptr_t)arena + next() % sizeof arena;
    }
}

static void command_a_block(void) {
    const uint32_t slot = any_slot();
    for (uint32_t i = next() % 8; i-- > 0;) {
        BOARD_REGISTER(slot + FIRST_ARGUMENT + 4 * i) = any_number();
    }
    ((accelerator_regs*)slot)->control = next() % 8 == 0 ? next() : ACCELERATOR_CONTROL_START;
}

static void program_a_channel(void) {
    const uint32_t channel = next() % 8;
    if (next() % 4 == 0) {
        DMA->cancel = next();
    }
    DMA->channel[channel].source = any_address();
    DMA->channel[channel].destination = any_address();
    if (next() % 8 == 0) {
        DMA->channel[channel].chain = any_address() & ~7u;
    } else {
        DMA->channel[channel].length = (next() >> (19 + next() % 12)) | (next() & 3 << 24);
    }
}

/* Goes on after the instruction that trapped. */
__attribute__((interrupt, aligned(4))) static void skip(void) {
    CSR_WRITE(mepc, CSR_READ(mepc) + 2);
}

int main(void) {
    if (!trng_read(&state, 1)) {
        return 1;
    }
    for (unsigned i = 0; i < sizeof arena / sizeof *arena; ++i) {
        arena[i] = next() % 2 ? any_address() : next();
    }
    for (unsigned round = 0; round < 2000; ++round) {
        next() % 2 ? command_a_block() : program_a_channel();
    }

    CSR_WRITE(mtvec, (uintptr_t)skip);
    __asm__ volatile("fence.i" ::: "memory");
    ((void (*)(void))arena)();
    return 0;
}
