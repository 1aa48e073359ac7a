/* One mistake on the card, chosen by the build. */
#include <string.h>

#include "drivers/bignum.h"

int main(void) {
#if defined DEEP_STACK
    volatile uint8_t buffer[20000];
    for (size_t i = sizeof buffer; i-- > 0;) {
        buffer[i] = 0;
    }
    return buffer[0];
#elif defined WRITES_ROM
    static const uint32_t constant[4] = {1};
    uint32_t* volatile address = (uint32_t*)constant;
    *address = 2;
    return 0;
#else
    static uint32_t ones[BIGNUM_MAX_WORDS];
    memset(ones, 0xff, sizeof ones);
#if defined EVEN_MODULUS
    ones[0] = 0;
#endif
#if defined LONG_MODULUS
    bignum_set_modulus(ones, BIGNUM_MAX_WORDS);
#else
    bignum_set_modulus(ones, 32);
#endif
#if defined LONG_OPERAND
    bignum_load(0, ones, 33);
#else
    bignum_load(0, ones, 32);
#endif
    return (int)bignum_end();
#endif
}
