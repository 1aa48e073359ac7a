/* Eight entries fill FRODO_D bytes. Each group is unrolled, so that every shift is a constant. */
#include "packing.h"

#include "api.h"

void frodo_pack(uint8_t* bytes, const uint16_t* entries, size_t count) {
    for (const uint16_t* end = entries + count; entries != end; entries += 8, bytes += FRODO_D) {
        uint32_t window = 0;
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; ++i) {
            const unsigned filled = (i + 1) * FRODO_D;
            window = window << FRODO_D | entries[i] % (1u << FRODO_D);
#pragma GCC unroll 2
            for (unsigned byte = i * FRODO_D / 8; byte < filled / 8; ++byte) {
                bytes[byte] = (uint8_t)(window >> (filled - 8 * (byte + 1)));
            }
        }
    }
}

void frodo_unpack(uint16_t* entries, const uint8_t* bytes, size_t count) {
    for (const uint16_t* end = entries + count; entries != end; entries += 8, bytes += FRODO_D) {
        uint32_t window = 0;
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; ++i) {
            const unsigned used = (i + 1) * FRODO_D;
#pragma GCC unroll 2
            for (unsigned byte = (i * FRODO_D + 7) / 8; 8 * byte < used; ++byte) {
                window = window << 8 | bytes[byte];
            }
            entries[i] = (uint16_t)(window >> -used % 8);
        }
    }
}
