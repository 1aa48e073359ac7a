/* Hashes, and ends with status 1. The input "l" makes it leak, and "w" earns a warning. */
#include <stdio.h>

#include "bsp/interrupts.h"
#include "bsp/marks.h"
#include "drivers/sha256.h"

int main(void) {
    static volatile uint8_t secret = 1;
    uint8_t digest[32];
    const int wish = getchar();
    mark_secret((const void*)&secret, 1);
    const uint8_t value = secret;
    if (wish == 'l' && value != 0) {
        puts("odd");
    }
    sha256_hash(digest, sizeof digest, "abcd", 4);
    printf("%02x%02x\n", digest[0], digest[1]);
    if (wish == 'w') { /* An interrupt that is never completed shows only at the end. */
        plic_enable(SHA256_IRQ);
        SHA256->header.irq_enable = 1;
        sha256_hash(digest, sizeof digest, "abcd", 4);
        plic_claim();
        interrupts_enable();
    }
    return 1;
}
