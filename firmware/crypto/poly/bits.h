#pragma once

#include <stddef.h>
#include <stdint.h>

/* Of the two-bit digits in the words, how many have this `bit`, 0 or 1, set. */
static inline uint32_t count_digit_bits(const uint32_t* words, size_t count, unsigned bit) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; ++i) {
        uint32_t sums = words[i] >> bit & 0x55555555;
        sums = (sums + (sums >> 2)) & 0x33333333;
        sums = (sums + (sums >> 4)) & 0x0f0f0f0f;
        total += sums * 0x01010101 >> 24;
    }
    return total;
}
