#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check_line(condition, __LINE__)

static inline void check_line(bool holds, int line) {
    if (!holds) {
        printf("the check in line %d fails\n", line);
        exit(EXIT_FAILURE);
    }
}

static inline bool is_zero(const void* data, size_t size) {
    uint8_t bits = 0;
    for (size_t i = 0; i < size; ++i) {
        bits |= ((const uint8_t*)data)[i];
    }
    return bits == 0;
}

static inline void print_hex(const uint8_t* bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        printf("%02X", bytes[i]);
    }
    putchar('\n');
}
