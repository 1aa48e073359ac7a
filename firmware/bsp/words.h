/* For going through byte strings a word at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) aliased_word;

static inline bool word_aligned(const void* a, const void* b) {
    return ((uintptr_t)a | (uintptr_t)b) % sizeof(aliased_word) == 0;
}
