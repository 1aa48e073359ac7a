#include "crypto/common/packing.h"

void pack_bits(uint8_t* bytes, const uint16_t* values, size_t count, unsigned width) {
    const uint32_t mask = (1u << width) - 1;
    uint32_t window = 0;
    unsigned held = 0;
    for (const uint16_t* end = values + count; values != end; ++values) {
        window |= (*values & mask) << held;
        for (held += width; held >= 8; held -= 8) {
            *bytes++ = (uint8_t)window;
            window >>= 8;
        }
    }
    if (held > 0) {
        *bytes = (uint8_t)window;
    }
}

void unpack_bits(uint16_t* values, const uint8_t* bytes, size_t count, unsigned width) {
    const uint32_t mask = (1u << width) - 1;
    uint32_t window = 0;
    unsigned held = 0;
    for (const uint16_t* end = values + count; values != end; ++values) {
        for (; held < width; held += 8) {
            window |= (uint32_t)*bytes++ << held;
        }
        *values = (uint16_t)(window & mask);
        window >>= width;
        held -= width;
    }
}
