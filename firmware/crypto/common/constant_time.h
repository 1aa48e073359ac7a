/* Comparing, selecting and wiping, in a time that depends on lengths alone.
 * A mask is all ones for true and zero for false. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Hides a value from the optimizer, which could turn arithmetic on a mask back into a branch. */
static inline uint32_t ct_barrier(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

static inline uint32_t ct_mask_nonzero(uint32_t value) {
    return ct_barrier(0u - ct_barrier(value != 0));
}

static inline uint32_t ct_mask_less(uint32_t a, uint32_t b) {
    return ct_barrier(0u - ct_barrier(a < b));
}

static inline uint32_t ct_select(uint32_t mask, uint32_t if_true, uint32_t if_false) {
    return if_false ^ (mask & (if_true ^ if_false));
}

/* The mask for "the strings differ". Fastest when both are word-aligned. */
uint32_t ct_differ(const void* a, const void* b, size_t size);

void ct_copy_if(uint32_t mask, void* destination, const void* source, size_t size);

/* Clears memory, also when nothing reads it again. */
static inline void wipe(void* data, size_t size) {
    memset(data, 0, size);
    __asm__ volatile("" ::"r"(data) : "memory");
}
