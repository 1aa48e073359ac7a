/* Leaves every part busy or changed, has the SoC reset, and looks at what is left. */
#include <string.h>

#include "bsp/interrupts.h"
#include "check.h"
#include "drivers/keccak.h"
#include "drivers/regs/trng_regs.h"
#include "drivers/reset_controller.h"
#include "drivers/watchdog.h"

#define UART ((volatile uint8_t*)BOARD_UART)
#define MSIP BOARD_REGISTER(BOARD_CLINT)
#define MTIMECMP BOARD_REGISTER(BOARD_CLINT + 0x4000)
#define PLIC_PENDING(source) BOARD_REGISTER(BOARD_PLIC + 0x1000 + 4 * ((source) / 32))

#define KEPT BOARD_REGISTER(0x80500000) /* In the heap, which start-up leaves alone. */

enum { ROUNDS = 40 };

static uint8_t buffer[20000];
static const volatile uint32_t loaded = 1;

static void hash_abc(uint8_t* digest) {
    CHECK(keccak_hash(KECCAK_MODE_SHA3_256, digest, 32, "abc", 3) == ACCEL_OK);
}

static void expect_power_on_state(uint32_t round) {
    CHECK(CSR_READ(mscratch) == 0 && CSR_READ(mie) == 0 && (CSR_READ(mip) & ~MIE_TIMER) == 0);
    CHECK(CSR_READ(pmpcfg0) == 0 && CSR_READ(pmpaddr0) == 0);
    CHECK(CSR_READ(minstret) < 100000 && loaded == 1);
    CHECK(UART[7] == 0 && UART[1] == 0 && MSIP == 0 && MTIMECMP == 0);
    CHECK(PLIC_PRIORITY(TRNG_IRQ) == 0 && PLIC_ENABLES(TRNG_IRQ) == 0);
    CHECK(PLIC_PENDING(TRNG_IRQ) == 0 && PLIC_PENDING(BOARD_UART_SOURCE) == 0);
    CHECK(TRNG->control == 0 && TRNG->status == 0 && TRNG->irq_enable == 0);
    CHECK(DMA->status == 0 && DMA->channel[0].source == 0);
    CHECK(KECCAK->header.status == 0 && KECCAK->input_length == 0);
    CHECK(WATCHDOG->control == 0 && WATCHDOG->timeout == ~0u);

    /* A sponge that had kept its state would give more output. The refusal is a warning, which
     * is to come after that of the watchdog. */
    CHECK(round < 3 || keccak_resume(buffer, 8, NULL, 0) != ACCEL_OK);
    hash_abc(buffer);
    CHECK(memcmp(buffer, "\x3a\x98\x5d\xa7", 4) == 0);
}

static void stir_everything(uint32_t round) {
    *(volatile uint32_t*)&loaded = 2;
    CSR_WRITE(mscratch, 1);
    CSR_WRITE(pmpaddr0, (uintptr_t)&loaded / 4);
    CSR_WRITE(pmpcfg0, 0x90); /* Locks that word away. */
    UART[7] = 1;
    UART[1] = 2;
    MSIP = 1;
    MTIMECMP = ~0u;
    TRNG->irq_enable = TRNG_IRQ_ENABLE_FULL;
    TRNG->control = TRNG_CONTROL_ENABLE;
    PLIC_PRIORITY(TRNG_IRQ) = 1;
    PLIC_ENABLES(TRNG_IRQ) = ~0u;
    if (round % 5 != 0) {
        keccak_start(KECCAK_MODE_SHAKE128, round % 2 * sizeof buffer, sizeof buffer);
        if (round % 2 != 0) {
            dma_feed(KECCAK, buffer, sizeof buffer);
        } else {
            dma_drain(KECCAK, buffer, sizeof buffer);
        }
    }
}

static reset_controller_cause cause_in(uint32_t round) {
    return round % 8 == 0   ? RESET_CONTROLLER_CAUSE_FINISHER
           : round % 8 == 1 ? RESET_CONTROLLER_CAUSE_SOFTWARE
                            : RESET_CONTROLLER_CAUSE_WATCHDOG;
}

/* The watchdog strikes in a sleep, and in each cycle of a loop of all kinds of instructions. */
static _Noreturn void have_reset(uint32_t round) {
    if (cause_in(round) == RESET_CONTROLLER_CAUSE_FINISHER) {
        BOARD_REGISTER(BOARD_FINISHER) = 0x7777;
        KEPT = 0;
    } else if (cause_in(round) == RESET_CONTROLLER_CAUSE_SOFTWARE) {
        reset_soc();
    }
    watchdog_start(300 + round, 0);
    watchdog_lock();
    watchdog_stop();
    while (round % 8 == 2) {
        wait_for_interrupt();
    }
    for (volatile uint32_t value = 1;; value = round % 8 == 3 ? value / round : value + UART[5]) {
    }
}

static void warn_and_feed(void) {
    plic_enable(WATCHDOG_IRQ);
    watchdog_start(1000, 400);
    for (int meal = 0; meal < 5; meal++) {
        wait_for_interrupt();
        const uint32_t remaining = WATCHDOG->remaining;
        CHECK(remaining < 400 && remaining > 380 && plic_claim() == WATCHDOG_IRQ);
        watchdog_feed();
        plic_complete(WATCHDOG_IRQ);
    }
    watchdog_stop();
}

/* Sooner or later, that lets it run out. */
static _Noreturn void poke_at_random(uint32_t round) {
    for (uint32_t state = round;;) {
        const uint32_t random = next_random(&state);
        const uint32_t values[] = {random % 8 == 0 ? 3 : 1, WATCHDOG_KEY_FEED, random >> 22,
                                   random >> 26};
        if (WATCHDOG->control & WATCHDOG_CONTROL_LOCK && random % 64 == 0) {
            reset_soc();
        }
        poke(WATCHDOG, 5, values, &state);
        poke(RESET_CONTROLLER, 3, values, &state);
    }
}

int main(void) {
    const uint32_t round = RESET_CONTROLLER->count;
    CHECK(KEPT == round && RESET_CONTROLLER->scratch == 3 * round);
    KEPT = round + 1;
    RESET_CONTROLLER->scratch += 3;
    if (round <= ROUNDS) {
        CHECK(reset_cause() ==
              (round == 0 ? RESET_CONTROLLER_CAUSE_POWER_ON : cause_in(round - 1)));
        expect_power_on_state(round);
        printf("%lu ", (unsigned long)CSR_READ(mcycle));
    }
    if (round < ROUNDS) {
        stir_everything(round);
        have_reset(round);
    } else if (round < 2 * ROUNDS) {
        poke_at_random(round);
    }
    warn_and_feed();
    return 0;
}
