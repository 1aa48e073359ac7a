/* Hashes a line of the console, by polling and then by interrupt, each in a region. With "many",
 * it runs 100,000 more commands. With "clock", "print" or "status", its path, its console or
 * its status depends on the time. With "idle", it does nothing. */
#include <stdio.h>
#include <string.h>

#include "bsp/csr.h"
#include "bsp/marks.h"
#include "drivers/keccak.h"

static char line[64];
static uint8_t digest[400];

static accel_status hash_in_parts(unsigned region) {
    REGION_BEGIN(region);
    const accel_status status = keccak_hash(KECCAK_MODE_SHAKE128, NULL, 0, line, strlen(line)) |
                                keccak_resume(digest, 3, NULL, 0) |
                                keccak_resume(digest + 3, sizeof digest - 3, NULL, 0);
    REGION_END(region);
    return status;
}

int main(void) {
    for (int c, length = 0; length < 63 && (c = getchar()) != '\n' && c != EOF;) {
        line[length++] = (char)c;
    }
    if (strcmp(line, "idle") == 0) {
        return 0;
    }
    const uint32_t start = CSR_READ(mcycle);
    accel_status status = hash_in_parts(REGION_ENCAPS);
    const uint32_t elapsed = CSR_READ(mcycle) - start;

    /* The sponge and the arguments live on into the next region. */
    REGION_BEGIN(REGION_DECAPS);
    accel_waits_by_interrupt = true;
    status |= keccak_resume(digest + 8, 200, NULL, 0);
    REGION_END(REGION_DECAPS);
    accel_waits_by_interrupt = false;

    if (strcmp(line, "clock") == 0) {
        status |= keccak_resume(digest + 8, elapsed % 256, NULL, 0);
    }
    for (int i = 0; strcmp(line, "many") == 0 && i < 100000; ++i) {
        status |= keccak_resume(digest + 8, 8, NULL, 0);
    }
    keccak_zeroize();
    if (strcmp(line, "print") == 0) {
        printf("%lu\n", (unsigned long)elapsed);
    }
    printf("%02x%02x%02x%02x\n", digest[0], digest[1], digest[2], digest[3]);
    return strcmp(line, "status") == 0 ? (int)(2 + elapsed % 101) : (int)status;
}
