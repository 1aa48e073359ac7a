/* Makes two blocks of the key stream of RFC 8439, section 2.4.2: one by polling, and one asleep. */
#include <inttypes.h>
#include <stdio.h>

#include "bsp/interrupts.h"
#include "bsp/marks.h"
#include "driver.h"

/* As in board.toml. */
static chacha_regs* const chacha = (chacha_regs*)0x11000000;
enum { CHACHA_SOURCE = 20 };

static const uint32_t key[8] = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
                                0x13121110, 0x17161514, 0x1b1a1918, 0x1f1e1d1c};
static const uint32_t nonce[3] = {0, 0x4a000000, 0};

int main(void) {
    uint32_t first[CHACHA_WORDS], second[CHACHA_WORDS];
    chacha_set_up(chacha, key, nonce, 1);
    plic_enable(CHACHA_SOURCE);

    REGION_BEGIN(REGION_ENCRYPT);
    chacha_read_block(chacha, first);
    REGION_END(REGION_ENCRYPT);

    REGION_BEGIN(REGION_DECRYPT);
    chacha_start_store(chacha, second);
    wait_for_interrupt();
    const unsigned source = plic_claim();
    const bool is_stored = chacha_acknowledge(chacha);
    plic_complete(source);
    REGION_END(REGION_DECRYPT);

    printf("the blocks begin with %08" PRIx32 " and %08" PRIx32 "\n", first[0], second[0]);
    return is_stored ? 0 : 1;
}
