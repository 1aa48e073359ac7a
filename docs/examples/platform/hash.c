/* Hashes on the accelerator, by DMA. */
#include <stdio.h>

#include "drivers/keccak.h"

int main(void) {
    uint8_t digest[32];
    const accel_status status = keccak_hash(KECCAK_MODE_SHA3_256, digest, sizeof digest, "abc", 3);
    printf("SHA3-256 of abc begins with %02x%02x%02x%02x\n", digest[0], digest[1], digest[2],
           digest[3]);
    return (int)status;
}
