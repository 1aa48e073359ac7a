#include "drivers/sort.h"

accel_status sort_run(sort_opcode opcode, void* output, const void* input, uint32_t count,
                      uint32_t weight) {
    const uint32_t input_width = opcode == SORT_OPCODE_SAMPLE_FIXED ? 30 : 32;
    const uint32_t output_width = opcode >= SORT_OPCODE_SAMPLE_FIXED ? 2 : 32;

    SORT->opcode = opcode;
    SORT->count = count;
    SORT->weight = weight;
    while (SORT->header.status & ACCELERATOR_STATUS_BUSY) { /* The last call's wipe. */
    }
    const accel_status status = accel_run(&SORT->header, input, (count * input_width + 7) / 8,
                                          output, (count * output_width + 7) / 8);
    SORT->header.control = ACCELERATOR_CONTROL_ZEROIZE;
    return status;
}
