#include <string.h>

#include "bsp/words.h"
#include "crypto/common/keccak_f1600.h"
#include "crypto/common/sha3.h"

/* The CPU is little-endian, so the lanes lie in memory as the sponge's byte string. */
static uint8_t* cursor(sponge* state) {
    return (uint8_t*)state->lanes + state->position;
}

static void next_block(sponge* state) {
    keccak_f1600(state->lanes);
    state->position = 0;
}

static size_t part_in_block(const sponge* state, size_t size) {
    const size_t room = state->rate - state->position;
    return size < room ? size : room;
}

static void xor_into(uint8_t* to, const uint8_t* from, size_t size) {
    size_t i = 0;
    if (word_aligned(to, from)) {
        for (; i + 4 <= size; i += 4) {
            *(aliased_word*)(to + i) ^= *(const aliased_word*)(from + i);
        }
    }
    for (; i < size; ++i) {
        to[i] ^= from[i];
    }
}

void sponge_init(sponge* state, size_t rate, uint8_t suffix) {
    *state = (sponge){.rate = rate, .suffix = suffix};
}

void sponge_absorb(sponge* state, const void* data, size_t size) {
    for (const uint8_t* next = data; size > 0;) {
        const size_t part = part_in_block(state, size);
        xor_into(cursor(state), next, part);
        state->position += part;
        next += part;
        size -= part;
        if (state->position == state->rate) {
            next_block(state);
        }
    }
}

void sponge_squeeze(sponge* state, void* output, size_t size) {
    if (state->suffix != 0) {
        *cursor(state) ^= state->suffix;
        state->suffix = 0;
        state->position = state->rate;
        cursor(state)[-1] ^= 0x80;
    }
    for (uint8_t* next = output; size > 0;) {
        if (state->position == state->rate) {
            next_block(state);
        }
        const size_t part = part_in_block(state, size);
        memcpy(next, cursor(state), part);
        state->position += part;
        next += part;
        size -= part;
    }
}

static void absorb_left_encoded(sponge* state, uint32_t value) {
    uint8_t count = 1;
    while (count < 4 && value >> 8 * count != 0) {
        ++count;
    }
    const uint32_t big_endian = __builtin_bswap32(value);
    sponge_absorb(state, &count, 1);
    sponge_absorb(state, (const uint8_t*)&big_endian + 4 - count, count);
}

void cshake_init(sponge* state, size_t rate, const void* function_name, size_t name_size,
                 const void* customization, size_t customization_size) {
    if (name_size == 0 && customization_size == 0) {
        sponge_init(state, rate, SHAKE_SUFFIX);
        return;
    }
    sponge_init(state, rate, CSHAKE_SUFFIX);
    absorb_left_encoded(state, rate);
    absorb_left_encoded(state, 8 * name_size);
    sponge_absorb(state, function_name, name_size);
    absorb_left_encoded(state, 8 * customization_size);
    sponge_absorb(state, customization, customization_size);
    if (state->position != 0) {
        next_block(state); /* Zeros fill the block. */
    }
}
