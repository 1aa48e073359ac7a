#include "drivers/polymul.h"

static accel_status first_error;
static bool running;

static void note(accel_status status) {
    if (first_error == ACCEL_OK) {
        first_error = status;
    }
}

/* It comes before a transfer is set up, because a failure cancels all transfers. */
static void wait_for_last_command(void) {
    if (running) {
        running = false;
        note(accel_wait(&POLYMUL->header));
    }
}

accel_status polymul_status(void) {
    wait_for_last_command();
    const accel_status status = first_error;
    first_error = ACCEL_OK;
    return status;
}

void polymul_start(void) {
    wait_for_last_command();
    accel_start(&POLYMUL->header);
    running = true;
}

void polymul_run_fed(const void* input, size_t size) {
    wait_for_last_command();
    note(accel_run(&POLYMUL->header, input, size, NULL, 0));
}

void polymul_run_drained(void* output, size_t size) {
    wait_for_last_command();
    note(accel_run(&POLYMUL->header, NULL, 0, output, size));
}

void polymul_run_piped(accelerator_regs* producer, size_t size) {
    wait_for_last_command();
    accel_status status = first_error;
    if (status == ACCEL_OK) {
        dma_pipe(producer, &POLYMUL->header, size);
        accel_start(&POLYMUL->header);
        status = accel_wait(&POLYMUL->header);
    }
    if (status != ACCEL_OK) {
        /* Or it would wait for ever, for its input or for a taker of its output. */
        dma_cancel(DMA_BIT(DMA_FEED));
        accel_zeroize(producer);
        note(status);
    }
}
