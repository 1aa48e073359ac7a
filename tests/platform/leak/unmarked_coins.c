/* A scheme's firmware that loses the marks on its coins, and so has no secret in keygen. */
#include "bsp/marks.h"

int __real_randombytes(uint8_t* output, size_t size);

int __wrap_randombytes(uint8_t* output, size_t size) {
    const int status = __real_randombytes(output, size);
    declassify(output, size); /* The planted mistake. */
    return status;
}
