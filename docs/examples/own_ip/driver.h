/* The driver of ip/chacha.rdl. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef volatile struct {
    uint32_t control, status, data, destination, uptime, reserved[3];
    uint32_t key[8], block_count, nonce[3];
} chacha_regs;

enum { CHACHA_START = 1, CHACHA_STORE = 2, CHACHA_IRQ_ENABLE = 4 };
enum { CHACHA_BUSY = 1, CHACHA_DONE = 2, CHACHA_ERROR = 4 };
enum { CHACHA_WORDS = 16 };

void chacha_set_up(chacha_regs* chacha, const uint32_t key[8], const uint32_t nonce[3],
                   uint32_t block_count);

/* Makes the next block, and polls until it can read it. */
void chacha_read_block(chacha_regs* chacha, uint32_t block[CHACHA_WORDS]);

/* Has the next block written to memory. The interrupt says when it is there. */
void chacha_start_store(chacha_regs* chacha, uint32_t block[CHACHA_WORDS]);

/* Lowers the interrupt. False if the block could not be written. */
bool chacha_acknowledge(chacha_regs* chacha);
