/* The CPU and the DMA engine fight for the memory's data port. Each prints its cycles alone, and
 * with the other running. */
#include <stdio.h>

#include "bsp/csr.h"
#include "drivers/dma.h"

/* The engine has so much more to copy that it is busy for all of the CPU's time. */
enum { WORDS = 4096, DMA_WORDS = 8 * WORDS };

static uint32_t source[DMA_WORDS] __attribute__((aligned(8)));
static uint32_t dma_copy[DMA_WORDS] __attribute__((aligned(8)));
static volatile uint32_t cpu_copy[WORDS];

static uint32_t copy_by_cpu(void) {
    const uint32_t start = CSR_READ(mcycle);
#pragma GCC unroll 16
    for (unsigned i = 0; i < WORDS; ++i) {
        cpu_copy[i] = source[i];
    }
    return CSR_READ(mcycle) - start;
}

static uint32_t copy_by_dma(uint32_t* rival_cycles) {
    const uint32_t start = CSR_READ(mcycle);
    dma_start(DMA_SPARE, source, dma_copy, sizeof source);
    if (rival_cycles != NULL) {
        *rival_cycles = copy_by_cpu();
    }
    dma_wait(DMA_ALL);
    return CSR_READ(mcycle) - start;
}

int main(void) {
    const unsigned long cpu_alone = copy_by_cpu();
    const unsigned long dma_alone = copy_by_dma(NULL);
    for (unsigned i = 0; i < DMA_WORDS; ++i) {
        source[i] = i * 0x9e3779b9u;
    }
    uint32_t cpu_together;
    const unsigned long dma_together = copy_by_dma(&cpu_together);
    printf("%lu %lu %lu %lu\n", cpu_alone, (unsigned long)cpu_together, dma_alone, dma_together);

    for (unsigned i = 0; i < DMA_WORDS; ++i) {
        if (dma_copy[i] != source[i]) {
            return 1;
        }
    }
    return 0;
}
