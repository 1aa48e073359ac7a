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

/* Later commands resume, or they would work on zeros after a wipe between two of them. */
static void start(void) {
    accel_start(&POLYMUL->header);
    POLYMUL->resume = 1;
}

bool polymul_has_failed(void) {
    wait_for_last_command();
    return first_error != ACCEL_OK;
}

accel_status polymul_status(void) {
    POLYMUL->resume = 0;
    wait_for_last_command();
    const accel_status status = first_error;
    first_error = ACCEL_OK;
    return status;
}

void polymul_start(void) {
    wait_for_last_command();
    start();
    running = true;
}

void polymul_run_fed(const void* input, size_t size) {
    wait_for_last_command();
    dma_feed(POLYMUL, input, size);
    start();
    note(accel_finish(&POLYMUL->header));
}

void polymul_run_drained(void* output, size_t size) {
    wait_for_last_command();
    dma_drain(POLYMUL, output, size);
    start();
    note(accel_finish_into(&POLYMUL->header, output, size));
}

void polymul_run_piped(accelerator_regs* producer, size_t size) {
    if (!polymul_has_failed()) {
        dma_pipe(producer, &POLYMUL->header, size);
        start();
        first_error = accel_wait_piped(&POLYMUL->header, producer);
    }
    if (first_error != ACCEL_OK) {
        accel_abandon(producer); /* Its output has no taker. */
    }
}
