/* Fields of up to 24 bits in byte strings, lowest bit first, eight at a time. */
#pragma once

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Eight fields fill `bits` whole bytes. With a constant width, these unroll to plain shifts. */
ALWAYS_INLINE void read_fields(int32_t fields[8], const uint8_t* bytes, unsigned bits) {
    uint32_t window = 0;
    unsigned held = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
#pragma GCC unroll 3
        for (; held < bits; held += 8) {
            window |= (uint32_t)*bytes++ << held;
        }
        fields[i] = (int32_t)(window & ((1U << bits) - 1));
        window >>= bits;
        held -= bits;
    }
}

ALWAYS_INLINE void write_fields(uint8_t* bytes, const int32_t fields[8], unsigned bits) {
    uint32_t window = 0;
    unsigned held = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
        window |= ((uint32_t)fields[i] & ((1U << bits) - 1)) << held;
#pragma GCC unroll 3
        for (held += bits; held >= 8; held -= 8) {
            *bytes++ = (uint8_t)window;
            window >>= 8;
        }
    }
}
