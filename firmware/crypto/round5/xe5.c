#include "xe5.h"

enum { MESSAGE_BITS = 8 * ROUND5_KAPPA, MESSAGE_WORDS = MESSAGE_BITS / 32 };

/* A bit of register 0 covers a run of message bits. */
enum { RUN_BITS = ROUND5_KAPPA == 32 ? 16 : 8, RUNS = MESSAGE_BITS / RUN_BITS };

/* In registers 1 to 9, bit i of the message belongs to bit i mod the length. */
static const uint8_t all_lengths[] = {11, 13, 16, 17, 19, 21, 23, 25, 29, 31, 37};
static const uint8_t* const lengths = all_lengths + ROUND5_CATEGORY / 2;
enum { CYCLIC_REGISTERS = 9 };

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* From 1 to 32 bits. Shifting in two steps allows a shift by 32. */
static uint32_t read_bits(const uint32_t* words, uint32_t position, uint32_t count) {
    const uint32_t* word = words + position / 32;
    const uint32_t bits = word[0] >> position % 32 | word[1] << 1 << (31 - position % 32);
    return bits & UINT32_MAX >> (32 - count);
}

static void xor_bits(uint32_t* words, uint32_t position, uint32_t bits) {
    uint32_t* word = words + position / 32;
    word[0] ^= bits << position % 32;
    word[1] ^= bits >> 1 >> (31 - position % 32);
}

void xe5_add_parities(codeword* word) {
    uint32_t* words = word->words;
    uint32_t run_parities = 0;
    for (uint32_t i = 0; i < MESSAGE_WORDS; ++i) {
        uint32_t folded = words[i];
#pragma GCC unroll 4
        for (uint32_t distance = 1; distance < RUN_BITS; distance *= 2) {
            folded ^= folded >> distance;
        }
#pragma GCC unroll 4
        for (uint32_t bit = 0; bit < 32; bit += RUN_BITS) {
            run_parities |= (folded >> bit & 1) << (32 * i + bit) / RUN_BITS;
        }
    }
    xor_bits(words, MESSAGE_BITS, run_parities);

    uint32_t start = MESSAGE_BITS + RUNS;
    for (uint32_t r = 0; r < CYCLIC_REGISTERS; start += lengths[r++]) {
        for (uint32_t part = 0; part < lengths[r]; part += 32) {
            const uint32_t width = smaller(32, lengths[r] - part);
            uint32_t parities = 0;
            for (uint32_t bit = part; bit < MESSAGE_BITS; bit += lengths[r]) {
                parities ^= read_bits(words, bit, smaller(width, MESSAGE_BITS - bit));
            }
            xor_bits(words, start + part, parities);
        }
    }
}

/* 32 counters, one for each bit of a word. */
typedef struct {
    uint32_t planes[4];
} tally;

static void count_votes(tally* counters, uint32_t votes) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
        const uint32_t carries = counters->planes[i] & votes;
        counters->planes[i] ^= votes;
        votes = carries;
    }
}

void xe5_correct(codeword* word) {
    uint32_t* words = word->words;
    xe5_add_parities(word);

    uint8_t phases[CYCLIC_REGISTERS] = {0};
    for (uint32_t i = 0; i < MESSAGE_WORDS; ++i) {
        /* From 2, a counter reaches its top bit with the sixth vote. */
        tally counters = {{0, UINT32_MAX, 0, 0}};
        uint32_t runs = 0;
#pragma GCC unroll 4
        for (uint32_t bit = 0; bit < 32; bit += RUN_BITS) {
            runs |= (words[MESSAGE_WORDS] >> (32 * i + bit) / RUN_BITS & 1) << bit;
        }
        count_votes(&counters, (runs << RUN_BITS) - runs);

        uint32_t start = MESSAGE_BITS + RUNS;
        for (uint32_t r = 0; r < CYCLIC_REGISTERS; start += lengths[r++]) {
            uint32_t votes = 0;
            for (uint32_t bit = 0; bit < 32;) {
                const uint32_t count = smaller(32 - bit, lengths[r] - phases[r]);
                votes |= read_bits(words, start + phases[r], count) << bit;
                bit += count;
                phases[r] = (uint8_t)(phases[r] + count == lengths[r] ? 0 : phases[r] + count);
            }
            count_votes(&counters, votes);
        }
        words[i] ^= counters.planes[3];
    }
}
