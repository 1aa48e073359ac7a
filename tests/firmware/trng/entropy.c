/* Prints random bytes, or the alarms; and then a checksum of what careless accesses see. */
#include <stdio.h>

#include "bsp/csr.h"
#include "bsp/interrupts.h"
#include "crypto/common/randombytes.h"
#include "drivers/trng.h"

static uint32_t poke_at_random(void) {
    uint32_t choice = 1;
    uint32_t seen = 0;
    for (int i = 0; i < 20000; i++) {
        choice = choice * 1664525 + 1013904223;
        const uint32_t roll = choice >> 22;
        if (roll == 0) {
            trng_stop();
        } else if (roll < 40) {
            TRNG->control = TRNG_CONTROL_ENABLE;
            TRNG->irq_enable = roll;
        } else if (roll < (i & 0x400 ? 80U : 900U)) {
            seen += TRNG->data;
        } else if (roll >= 1000) {
            seen += TRNG->seed;
        }
        seen = seen * 31 + TRNG->status + CSR_READ(mip);
        if (roll % 4 == 0) {
            const uint32_t source = plic_claim();
            seen += source;
            plic_complete(source);
        }
    }
    return seen;
}

int main(void) {
    uint8_t bytes[16];
    if (randombytes(bytes, sizeof bytes) == 0) {
        printf("bytes ");
        for (size_t i = 0; i < sizeof bytes; i++) {
            printf("%02x", bytes[i]);
        }
    } else {
        printf("status %03lx", (unsigned long)TRNG->status);
    }
    plic_enable(TRNG_IRQ);
    printf("\nseen %08lx\n", (unsigned long)poke_at_random());
    return 0;
}
