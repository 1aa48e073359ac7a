/* Arithmetic modulo p = 2^127 - 1 in constant time. An element is from 0 to p, both included. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t word[4];
} element;

#define FIELD_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")

enum { TOP_WORD_MASK = 0x7fffffff };

/* a + b + carry, which must be below 2^128. */
FIELD_INLINE element add_words(element a, element b, uint32_t carry) {
    UNROLLED for (int i = 0; i < 4; ++i) {
        const uint32_t partial = a.word[i] + b.word[i];
        a.word[i] = partial + carry;
        carry = (partial < b.word[i]) | (a.word[i] < partial);
    }
    return a;
}

/* 2^127 is 1, so the top bit of a number up to 2p moves to the bottom. */
FIELD_INLINE element fold(element a) {
    const uint32_t top = a.word[3] >> 31;
    a.word[3] &= TOP_WORD_MASK;
    return add_words(a, (element){{0}}, top);
}

FIELD_INLINE element add(element a, element b) {
    return fold(add_words(a, b, 0));
}

FIELD_INLINE element negate(element a) {
    return (element){{~a.word[0], ~a.word[1], ~a.word[2], a.word[3] ^ TOP_WORD_MASK}};
}

FIELD_INLINE element subtract(element a, element b) {
    return add(a, negate(b));
}

/* For a product of up to p², in eight words. */
FIELD_INLINE element reduce(const uint32_t wide[8]) {
    element high;
    UNROLLED for (int i = 0; i < 4; ++i) {
        high.word[i] = wide[3 + i] >> 31 | wide[4 + i] << 1;
    }
    return add((element){{wide[0], wide[1], wide[2], wide[3] & TOP_WORD_MASK}}, high);
}

/* row[0..count] = row[0..count - 1] + words * factor. */
FIELD_INLINE void add_row(uint32_t* row, const uint32_t* words, int count, uint32_t factor) {
    uint32_t carry = 0;
    UNROLLED for (int i = 0; i < count; ++i) {
        const uint64_t sum = (uint64_t)words[i] * factor + row[i] + carry;
        row[i] = (uint32_t)sum;
        carry = (uint32_t)(sum >> 32);
    }
    row[count] = carry;
}

FIELD_INLINE element scale(element a, uint32_t factor) {
    uint32_t wide[8] = {0};
    add_row(wide, a.word, 4, factor);
    return reduce(wide);
}

FIELD_INLINE element multiply(element a, element b) {
    uint32_t wide[8] = {0};
    UNROLLED for (int i = 0; i < 4; ++i) {
        add_row(wide + i, a.word, 4, b.word[i]);
    }
    return reduce(wide);
}

FIELD_INLINE element square(element a) {
    /* Word i meets the words above it once, in 2a, and itself once. The top bit of a is clear. */
    uint32_t wide[8] = {0};
    UNROLLED for (int i = 0; i < 4; ++i) {
        uint32_t words[4] = {a.word[i]};
        UNROLLED for (int j = i + 1; j < 4; ++j) {
            words[j - i] = a.word[j] << 1 | (j > i + 1 ? a.word[j - 1] >> 31 : 0);
        }
        add_row(wide + 2 * i, words, 4 - i, a.word[i]);
    }
    return reduce(wide);
}

/* Turns p into 0. */
FIELD_INLINE element canonical(element a) {
    const uint32_t is_p = add_words(a, (element){{0}}, 1).word[3] >> 31;
    a = add_words(a, (element){{0}}, is_p);
    a.word[3] &= TOP_WORD_MASK;
    return a;
}
