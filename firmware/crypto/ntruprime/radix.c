/* Each pass merges neighbours. All values of a pass but the last have the same modulus, so all
 * pairs but the last emit the same number of bytes, at most two. */
#include "radix.h"

enum { LIMIT = 16384, MAX_PASSES = 16 };

typedef struct {
    size_t count;
    uint32_t modulus;
    uint32_t last_modulus;
    size_t pair_bytes;
    size_t last_pair_bytes; /* 0 if the count is odd. */
} pass;

/* Takes bytes off a modulus while it is at least `bound`, and says how many. */
static size_t shrink(uint32_t* modulus, uint32_t bound) {
    size_t bytes = 0;
    for (; *modulus >= bound; ++bytes) {
        *modulus = (*modulus + 255) / 256;
    }
    return bytes;
}

/* Fills in what a pass emits, and gives the next one. */
static pass plan(pass* current) {
    pass next = {(current->count + 1) / 2, current->modulus * current->modulus,
                 current->last_modulus, 0, 0};
    current->pair_bytes = shrink(&next.modulus, LIMIT);
    if (current->count % 2 == 0) {
        next.last_modulus *= current->modulus;
        current->last_pair_bytes = shrink(&next.last_modulus, LIMIT);
    }
    return next;
}

/* The pairs without the last value. */
static size_t plain_pairs(const pass* current) {
    return (current->count - 1) / 2;
}

static inline uint16_t emit(uint8_t* bytes, size_t size, uint32_t value) {
    for (size_t i = 0; i < size; ++i, value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
    return (uint16_t)value;
}

static inline uint32_t unemit(const uint8_t* bytes, size_t size, uint32_t value) {
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

__attribute__((always_inline)) static inline void merge_pairs(uint8_t* bytes, size_t size,
                                                              uint16_t* values, size_t pairs,
                                                              uint32_t modulus) {
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs; ++i) {
        values[i] = emit(bytes + i * size, size, values[2 * i] + modulus * values[2 * i + 1]);
    }
}

void radix_encode(uint8_t* bytes, uint16_t* values, size_t count, uint32_t modulus) {
    pass current = {count, modulus, modulus, 0, 0};
    while (current.count > 1) {
        const pass next = plan(&current);
        const size_t pairs = plain_pairs(&current);
        if (current.pair_bytes == 2) {
            merge_pairs(bytes, 2, values, pairs, current.modulus);
        } else if (current.pair_bytes == 1) {
            merge_pairs(bytes, 1, values, pairs, current.modulus);
        } else {
            merge_pairs(bytes, 0, values, pairs, current.modulus);
        }
        bytes += pairs * current.pair_bytes;

        const uint32_t high = current.count % 2 == 0 ? values[2 * pairs + 1] : 0;
        values[pairs] =
            emit(bytes, current.last_pair_bytes, values[2 * pairs] + current.modulus * high);
        bytes += current.last_pair_bytes;
        current = next;
    }
    emit(bytes, shrink(&current.last_modulus, 2), values[0]);
}

/* Divides numbers below 2^31 by a multiplication. */
typedef struct {
    uint32_t value;
    uint32_t reciprocal; /* 2^(32 + shift) / value, rounded up. */
    uint32_t shift;
} divisor;

static divisor divisor_of(uint32_t value) {
    uint32_t shift = 0;
    while (2U << shift < value) {
        ++shift;
    }
    /* Long division of 2^(32 + shift) - 1, in halfwords. */
    const uint32_t top = (0x10000U << shift) - 1;
    return (divisor){value, (top / value << 16) + (top % value << 16 | 0xffff) / value + 1, shift};
}

static inline uint32_t quotient(uint32_t x, divisor by) {
    return (uint32_t)((uint64_t)x * by.reciprocal >> 32) >> by.shift;
}

static uint16_t reduced(uint32_t x, uint32_t modulus) {
    return (uint16_t)(x - modulus * quotient(x, divisor_of(modulus)));
}

__attribute__((always_inline)) static inline void split_pairs(const uint8_t* bytes, size_t size,
                                                              uint16_t* values, size_t pairs,
                                                              divisor modulus) {
#pragma GCC unroll 4
    for (size_t i = pairs; i-- > 0;) {
        const uint32_t pair = unemit(bytes + i * size, size, values[i]);
        const uint32_t high = quotient(pair, modulus);
        values[2 * i] = (uint16_t)(pair - high * modulus.value);
        /* pair < m^2 + 256^size, and so high < 2 m. */
        const int32_t excess = (int32_t)(high - modulus.value);
        values[2 * i + 1] =
            (uint16_t)((uint32_t)excess + (modulus.value & (uint32_t)(excess >> 31)));
    }
}

void radix_decode(uint16_t* values, const uint8_t* bytes, size_t count, uint32_t modulus) {
    pass passes[MAX_PASSES + 1];
    pass* current = passes;
    for (*current = (pass){count, modulus, modulus, 0, 0}; current->count > 1; ++current) {
        current[1] = plan(current);
        bytes += plain_pairs(current) * current->pair_bytes + current->last_pair_bytes;
    }
    uint32_t rest = current->last_modulus;
    values[0] = reduced(unemit(bytes, shrink(&rest, 2), 0), current->last_modulus);

    while (current != passes) {
        --current;
        const size_t pairs = plain_pairs(current);
        const divisor by = divisor_of(current->modulus);
        bytes -= current->last_pair_bytes;
        uint32_t last = unemit(bytes, current->last_pair_bytes, values[pairs]);
        if (current->count % 2 == 0) {
            values[2 * pairs + 1] = reduced(quotient(last, by), current->last_modulus);
            last -= quotient(last, by) * by.value;
        }
        values[2 * pairs] = (uint16_t)last;

        bytes -= pairs * current->pair_bytes;
        if (current->pair_bytes == 2) {
            split_pairs(bytes, 2, values, pairs, by);
        } else if (current->pair_bytes == 1) {
            split_pairs(bytes, 1, values, pairs, by);
        } else {
            split_pairs(bytes, 0, values, pairs, by);
        }
    }
}
