#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "drivers/keccak.h"

#define HEAP ((uint8_t*)0x80400000)

static volatile uint8_t table[256];

__attribute__((noipa)) static void branch_on(const uint8_t* byte) {
    if (*byte == 1) {
        table[0] = 1;
    }
}

__attribute__((noipa)) static void index_by(const uint8_t* byte) {
    table[*byte] = 1;
}

int main(void) {
    uint8_t digest[40];
    keccak_hash(KECCAK_MODE_SHA3_256, digest, 32, "abc", 3);
    memcpy(HEAP + 100, digest, sizeof digest); /* Copying what is unwritten is no mistake. */
    branch_on(HEAP + 131);
    index_by((const uint8_t*)"constant");
    switch (getchar()) {
        case 'b': branch_on(HEAP); break;
        case 'a': index_by(HEAP + 132); break;
        default: break;
    }
    return 0;
}
