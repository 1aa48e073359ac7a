/* Known answers almost never need a correction. Exits with 0 if XE5 undoes up to five errors. */
#include <stdlib.h>
#include <string.h>

#include "xe5.h"

static uint32_t next_random(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

int main(void) {
    for (int trial = 0; trial < 200; ++trial) {
        codeword sent = {0};
        for (size_t i = 0; i < ROUND5_KAPPA; ++i) {
            ((uint8_t*)sent.words)[i] = (uint8_t)next_random();
        }
        xe5_add_parities(&sent);

        codeword received = sent;
        for (int error = 0; error <= trial % 5; ++error) {
            const uint32_t bit = next_random() % ROUND5_MU;
            received.words[bit / 32] ^= 1U << bit % 32;
        }
        xe5_correct(&received);
        if (memcmp(&received, &sent, ROUND5_KAPPA) != 0) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
