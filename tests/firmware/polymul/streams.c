/* Streams SHAKE256 from keccak into polymul, with first one block too slow and then the other.
 * Exits with 0 if the coefficients are right and the faster block was held up. */
#include <stdio.h>

#include "crypto/common/sha3.h"
#include "drivers/keccak.h"
#include "drivers/polymul.h"

enum { COUNT = 2000, MODULUS = 4591 };

static const uint8_t seed[32] = {1, 2, 3};

typedef struct {
    bool right;
    uint32_t keccak_stalls;
    uint32_t polymul_stalls;
} outcome;

static outcome stream(uint32_t width) {
    static uint8_t bytes[4 * COUNT];
    static uint16_t loaded[COUNT];
    const size_t size = COUNT * width / 8;

    keccak_hash(KECCAK_MODE_SHAKE256, bytes, size, seed, sizeof seed);
    const uint32_t keccak_alone = KECCAK->header.busy_cycles;
    polymul_load(0, bytes, COUNT, POLYMUL_BITS(width), POLYMUL_MAP(2));
    const uint32_t polymul_alone = POLYMUL->header.busy_cycles;

    dma_feed(KECCAK, seed, sizeof seed);
    keccak_start(KECCAK_MODE_SHAKE256, sizeof seed, size);
    polymul_load_from(0, &KECCAK->header, COUNT, POLYMUL_BITS(width), POLYMUL_MAP(MODULUS));
    outcome result = {true, KECCAK->header.busy_cycles - keccak_alone,
                      POLYMUL->header.busy_cycles - polymul_alone};
    polymul_store(loaded, 0, COUNT, POLYMUL_BITS(16), POLYMUL_MAP(MODULUS));

    shake256(bytes, size, seed, sizeof seed);
    for (size_t i = 0; i < COUNT; ++i) {
        uint32_t field = 0;
        for (size_t bit = i * width + width; bit-- > i * width;) {
            field = field << 1 | (bytes[bit / 8] >> bit % 8 & 1);
        }
        result.right &= loaded[i] == field % MODULUS;
    }
    result.right &= polymul_status() == ACCEL_OK;
    printf("width %u: keccak stalled %u cycles, polymul %u\n", (unsigned)width,
           (unsigned)result.keccak_stalls, (unsigned)result.polymul_stalls);
    return result;
}

int main(void) {
    const outcome narrow = stream(5);
    const outcome wide = stream(32);
    return !(narrow.right && narrow.keccak_stalls > 1000 && wide.right &&
             wide.polymul_stalls > 500);
}
