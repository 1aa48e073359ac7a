/* Has the DMA engine send halfwords through the block at 0x11000000, and prints what comes back. */
#include <stdint.h>
#include <stdio.h>

#include "drivers/dma.h"

#define BLOCK ((volatile void*)0x11000000)
enum { COUNT = 11 };

int main(void) {
    static uint16_t sent[COUNT];
    static uint16_t received[COUNT];
    for (unsigned round = 0; round < 2; ++round) {
        for (unsigned i = 0; i < COUNT; ++i) {
            sent[i] = (uint16_t)(1000 * i + round);
        }
        dma_drain(BLOCK, received, sizeof received);
        dma_feed(BLOCK, sent, sizeof sent);
        if (dma_wait(DMA_BIT(DMA_FEED) | DMA_BIT(DMA_DRAIN)) != 0) {
            return 1;
        }
        printf("%u %u %u ", received[0], received[5], received[COUNT - 1]);
    }
    return 0;
}
