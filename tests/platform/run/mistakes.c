/* Faulty drivers. A comment with the function's name marks the line that must get the blame. */
#include <stdlib.h>

#include "bsp/interrupts.h"
#include "drivers/keccak.h"
#include "scenarios.h"

static volatile uint8_t message[400];
static volatile uint8_t digest[32];

static inline __attribute__((always_inline)) void begin_hash(void) {
    dma_drain(KECCAK, (void*)digest, sizeof digest);
    dma_feed(KECCAK, (void*)message, sizeof message);
    keccak_start(KECCAK_MODE_SHA3_256, sizeof message, sizeof digest);
}

static void start_twice(void) {
    begin_hash();
    accel_start(&KECCAK->header); /* start_twice */
    accel_finish(&KECCAK->header);
}

static void reuse_channel(void) {
    dma_feed(KECCAK, (void*)message, sizeof message);
    dma_feed(KECCAK, (void*)message, sizeof message); /* reuse_channel */
}

static void write_status(void) {
    BOARD_REGISTER(&KECCAK->header.status) = 0; /* write_status */
}

static void write_nowhere(void) {
    BOARD_REGISTER(KECCAK_BASE + 0x800) = 1; /* write_nowhere */
}

static void read_digest_early(void) {
    begin_hash();
    (void)digest[0]; /* read_digest_early */
    accel_finish(&KECCAK->header);
}

static void read_error_early(void) {
    begin_hash();
    (void)KECCAK->header.error; /* read_error_early */
    accel_finish(&KECCAK->header);
}

static void change_message(void) {
    begin_hash();
    message[0] = 1; /* change_message */
    accel_finish(&KECCAK->header);
}

static void feed_from_nowhere(void) {
    dma_feed(KECCAK, (void*)0x40000000, 8); /* feed_from_nowhere */
    dma_wait(DMA_ALL);
}

static void unknown_mode(void) {
    keccak_start(99, 0, 32); /* unknown_mode */
    accel_poll(&KECCAK->header);
}

static void feed_too_little(void) {
    dma_feed(KECCAK, (void*)message, 16);
    keccak_start(KECCAK_MODE_SHA3_256, 64, 0);
    accel_poll(&KECCAK->header); /* feed_too_little */
    abort();
}

static void feed_too_much(void) {
    dma_feed(KECCAK, (void*)message, sizeof message); /* feed_too_much */
    keccak_start(KECCAK_MODE_SHA3_256, 16, 0);
    accel_wait(&KECCAK->header);
}

static void drain_too_little(void) {
    dma_drain(KECCAK, (void*)digest, 16);
    keccak_start(KECCAK_MODE_SHA3_256, 0, 32);
    accel_poll(&KECCAK->header); /* drain_too_little */
    abort();
}

static void do_nothing(void) {}

static void never_acknowledge(void) {
    interrupt_attach(KECCAK_IRQ, do_nothing);
    KECCAK->header.irq_enable = 1;
    interrupts_enable();
    keccak_start(KECCAK_MODE_SHA3_256, 0, 0);
    for (;;) {
    }
}

static void never_complete(void) {
    plic_enable(KECCAK_IRQ);
    KECCAK->header.irq_enable = 1;
    for (;;) {
        keccak_start(KECCAK_MODE_SHA3_256, 0, 0);
        wait_for_interrupt();
        plic_claim(); /* never_complete */
    }
}

const scenario mistakes[] = {
    SCENARIO(start_twice),       SCENARIO(reuse_channel),     SCENARIO(write_status),
    SCENARIO(write_nowhere),     SCENARIO(read_digest_early), SCENARIO(read_error_early),
    SCENARIO(change_message),    SCENARIO(feed_from_nowhere), SCENARIO(unknown_mode),
    SCENARIO(feed_too_little),   SCENARIO(feed_too_much),     SCENARIO(drain_too_little),
    SCENARIO(never_acknowledge), SCENARIO(never_complete),    {0},
};
