/* Ordinary code of several kinds, for comparing cycles. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bsp/marks.h"
#include "crypto/common/sha3.h"

static const char text[] = "constants lie with the code, which may be in a slow memory";

static int by_value(const void* left, const void* right) {
    return *(const unsigned char*)left - *(const unsigned char*)right;
}

int main(void) {
    unsigned char bytes[300];
    unsigned long sum = 0;
    REGION_BEGIN(0);
    shake128(bytes, sizeof bytes, (const unsigned char*)text, sizeof text);
    qsort(bytes, sizeof bytes, 1, by_value);
    for (size_t i = 0; i < sizeof bytes; i++) {
        sum = sum * 31 + bytes[i] % ((text[i % strlen(text)] & 15) | 1);
    }
    REGION_END(0);
    printf("%lx\n", sum);
    return 0;
}
