/* Gives one accelerator the commands that rtl_speed.cpp has put into `script`, again and again. */
#include "drivers/accel.h"

/* The block's address, its arguments' count and the passes; then for each command the sizes of
 * input and output, the arguments and the input, or else ZEROIZE; and at last END. */
uint32_t script[1 << 20] __attribute__((section(".preserve"), aligned(8)));

static uint8_t output[1 << 16] __attribute__((aligned(8)));

enum { ZEROIZE = -1, END = -2, FIRST_ARGUMENT = 0x40 / 4 };

int main(void) {
    accelerator_regs* block = (accelerator_regs*)script[0];
    const uint32_t argument_count = script[1];
    accel_waits_by_interrupt = true;

    for (uint32_t pass = 0; pass < script[2]; ++pass) {
        for (const uint32_t* next = script + 3; *next != (uint32_t)END;) {
            const uint32_t input_size = *next++;
            if (input_size == (uint32_t)ZEROIZE) {
                accel_zeroize(block);
                continue;
            }
            const uint32_t output_size = *next++;
            for (uint32_t i = 0; i < argument_count; ++i) {
                ((volatile uint32_t*)block)[FIRST_ARGUMENT + i] = *next++;
            }
            accel_run(block, next, input_size, output, output_size);
            next += input_size / 4;
        }
    }
    return 0;
}
