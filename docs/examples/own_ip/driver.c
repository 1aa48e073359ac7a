#include "driver.h"

void chacha_set_up(chacha_regs* chacha, const uint32_t key[8], const uint32_t nonce[3],
                   uint32_t block_count) {
    for (int i = 0; i < 8; ++i) {
        chacha->key[i] = key[i];
    }
    for (int i = 0; i < 3; ++i) {
        chacha->nonce[i] = nonce[i];
    }
    chacha->block_count = block_count;
}

void chacha_read_block(chacha_regs* chacha, uint32_t block[CHACHA_WORDS]) {
    chacha->control = CHACHA_START;
    while (chacha->status & CHACHA_BUSY) {
    }
    for (int i = 0; i < CHACHA_WORDS; ++i) {
        block[i] = chacha->data;
    }
    chacha->status = CHACHA_DONE;
}

void chacha_start_store(chacha_regs* chacha, uint32_t block[CHACHA_WORDS]) {
    chacha->destination = (uintptr_t)block;
    chacha->control = CHACHA_START | CHACHA_STORE | CHACHA_IRQ_ENABLE;
}

bool chacha_acknowledge(chacha_regs* chacha) {
    const uint32_t status = chacha->status;
    chacha->status = CHACHA_DONE | CHACHA_ERROR;
    return !(status & CHACHA_ERROR);
}
