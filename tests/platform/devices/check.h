#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                   \
    do {                                                   \
        if (!(condition)) {                                \
            printf("line %d: " #condition "\n", __LINE__); \
            exit(2);                                       \
        }                                                  \
    } while (0)

static inline uint32_t next_random(uint32_t* state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

/* Reads or writes one of a device's first registers, in some width, with one of four values. */
static inline uint32_t poke(volatile void* device, unsigned registers, const uint32_t values[4],
                            uint32_t* state) {
    const uint32_t random = next_random(state);
    volatile uint32_t* word = (volatile uint32_t*)device + (random >> 16) % registers;
    const uint32_t value = values[random >> 4 & 3];
    switch (random % 8) {
        case 0: ((volatile uint8_t*)word)[random >> 6 & 3] = value; return 0;
        case 1: ((volatile uint16_t*)word)[random >> 6 & 1] = value; return 0;
        case 2:
        case 3: return *word;
        default: *word = value; return 0;
    }
}
