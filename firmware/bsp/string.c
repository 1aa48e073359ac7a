/* Debian's picolibc is built for size, and moves one byte at a time. These move words. */
#include <stdint.h>
#include <string.h>

#include "bsp/words.h"

/* Or GCC would turn each loop into a call of the function that holds it. Clang knows better. */
#ifndef __clang__
#pragma GCC optimize("no-tree-loop-distribute-patterns")
#endif

void* memcpy(void* restrict destination, const void* restrict source, size_t size) {
    uint8_t* to = destination;
    const uint8_t* from = source;
    const uint8_t* const end = from + size;
    if (word_aligned(to, from)) {
        for (; end - from >= 16; from += 16, to += 16) {
            const aliased_word* words = (const aliased_word*)from;
            const uint32_t block[] = {words[0], words[1], words[2], words[3]};
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i) {
                ((aliased_word*)to)[i] = block[i];
            }
        }
        for (; end - from >= 4; from += 4, to += 4) {
            *(aliased_word*)to = *(const aliased_word*)from;
        }
    }
    while (from != end) {
        *to++ = *from++;
    }
    return destination;
}

void* memset(void* destination, int value, size_t size) {
    uint8_t* to = destination;
    uint8_t* const end = to + size;
    while (to != end && !word_aligned(to, to)) {
        *to++ = (uint8_t)value;
    }
    const uint32_t word = (uint8_t)value * 0x01010101u;
    for (uint8_t* const last = to + (size_t)(end - to) / 32 * 32; to != last; to += 32) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            ((aliased_word*)to)[i] = word;
        }
    }
    for (; end - to >= 4; to += 4) {
        *(aliased_word*)to = word;
    }
    while (to != end) {
        *to++ = (uint8_t)value;
    }
    return destination;
}
