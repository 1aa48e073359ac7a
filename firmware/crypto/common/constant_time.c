#include "crypto/common/constant_time.h"

#include "bsp/words.h"

uint32_t ct_differ(const void* a, const void* b, size_t size) {
    const uint8_t* left = a;
    const uint8_t* right = b;
    const uint8_t* const end = left + size;
    uint32_t difference = 0;
    if (word_aligned(a, b)) {
        for (const uint8_t* last = left + size / 32 * 32; left != last; left += 32, right += 32) {
#pragma GCC unroll 8
            for (int i = 0; i < 8; ++i) {
                difference |= ((const aliased_word*)left)[i] ^ ((const aliased_word*)right)[i];
            }
        }
    }
    while (left != end) {
        difference |= *left++ ^ *right++;
    }
    return ct_mask_nonzero(difference);
}

void ct_copy_if(uint32_t mask, void* destination, const void* source, size_t size) {
    uint8_t* to = destination;
    const uint8_t* from = source;
    const uint8_t* const end = from + size;
    if (word_aligned(to, from)) {
        for (; end - from >= 4; from += 4, to += 4) {
            *(aliased_word*)to = ct_select(mask, *(const aliased_word*)from, *(aliased_word*)to);
        }
    }
    for (; from != end; ++from, ++to) {
        *to = (uint8_t)ct_select(mask, *from, *to);
    }
}
