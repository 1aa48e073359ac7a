#include "packing.h"

void pack_fields(uint8_t* bytes, const int16_t* values, size_t count, unsigned width) {
    const uint32_t field_mask = (1U << width) - 1;
    uint32_t window = 0;
    int excess = -8; /* The bits that are held beyond one byte. */
    for (const int16_t* end = values + count; values != end; values++) {
        window = window << width | ((uint32_t)*values & field_mask);
        for (excess += (int)width; excess >= 0; excess -= 8) {
            *bytes++ = (uint8_t)(window >> excess);
        }
    }
    if (excess != -8) {
        *bytes = (uint8_t)(window << -excess);
    }
}

void unpack_fields(int16_t* values, const uint8_t* bytes, size_t count, unsigned width) {
    uint32_t window = 0;
    unsigned held = 0;
    for (const int16_t* end = values + count; values != end; values++) {
        for (; held < width; held += 8) {
            window = window << 8 | *bytes++;
        }
        *values = (int16_t)((int32_t)(window << (32 - held)) >> (32 - width));
        held -= width;
    }
}
