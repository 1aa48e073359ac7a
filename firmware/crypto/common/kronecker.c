/* With y = x^parts, a polynomial splits into `parts` polynomials in y, each of which is packed into
 * a number modulo F = 2^bits + 1. Karatsuba's method multiplies them as polynomials in x. */
#include "crypto/common/kronecker.h"

#include <assert.h>

#include "bsp/needs.h"
#include "crypto/common/constant_time.h"
#include "drivers/bignum.h"

enum { MAX_LEVELS = 2, MAX_PARTS = 1 << MAX_LEVELS, MAX_BITS = 2200 };

/* The block's registers. One bank of factors is being multiplied while the other is loaded. */
enum {
    LEFT,
    RIGHT,
    FACTORS,
    BANK_SIZE = 2 * MAX_PARTS,
    SUMS = FACTORS + 2 * BANK_SIZE,
    SUMS_PER_SIGN = 2 * MAX_PARTS - 1,
};

static struct {
    unsigned signs;  /* Of the points of evaluation: 1 or 2. */
    unsigned shift;  /* They are +-2^shift. */
    unsigned levels; /* Of Karatsuba's method. */
    unsigned parts;
    unsigned bits;
    unsigned words; /* Of F. */
} plan;

/* The products of the bank in use. Product i has one digit for each level, of two bits: its factors
 * are the low halves, the high halves, or the sums of both. */
enum { LOW, HIGH, BOTH };

static struct {
    unsigned bank;
    unsigned sign;
    unsigned product;
    bool running;
} job;

static uint32_t number[BIGNUM_MAX_WORDS + 2]; /* A field is read as three words. */

static unsigned sum_register(unsigned sign, unsigned power) {
    return SUMS + (sign ? SUMS_PER_SIGN : 0) + power;
}

static void load_word(unsigned destination, uint32_t word) {
    bignum_load(destination, &word, 1);
}

static void clear_sums(void) {
    for (unsigned sign = 0; sign < plan.signs; ++sign) {
        for (unsigned power = 0; power < 2 * plan.parts - 1; ++power) {
            load_word(sum_register(sign, power), 0);
        }
    }
}

static void clear_number(void) {
    wipe(number, sizeof number);
}

static void set_bit(unsigned position) {
    number[position / 32] |= 1U << position % 32;
}

void ks_begin(ks_variant variant, unsigned width) {
    NEEDS_AT_LEAST(bignum.registers, SUMS + 2 * SUMS_PER_SIGN);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    plan.signs = variant;
    plan.shift = variant == KS2 ? (width + 1) / 2 : width;
    for (plan.levels = 0; (KS_N * plan.shift >> plan.levels) >= MAX_BITS;) {
        ++plan.levels;
    }
    assert(width >= 16 && width <= 62 && plan.levels <= MAX_LEVELS);
    plan.parts = 1U << plan.levels;
    plan.bits = KS_N * plan.shift >> plan.levels;
    plan.words = plan.bits / 32 + 1;

    clear_number();
    set_bit(0);
    set_bit(plan.bits);
    bignum_set_modulus(number, plan.words);
    clear_sums();
}

static unsigned digit(unsigned product, unsigned level) {
    return product >> 2 * level & 3;
}

/* The register with the sum of those parts that the product takes. */
static unsigned gather(unsigned scratch, unsigned first_part) {
    unsigned total = 0;
    bool empty = true;
    for (unsigned part = 0; part < plan.parts; ++part) {
        bool taken = true;
        for (unsigned level = 0; level < plan.levels; ++level) {
            taken &= digit(job.product, level) != (~part >> level & 1);
        }
        if (taken && !empty) {
            bignum_add(scratch, total, first_part + part);
        }
        if (taken) {
            total = empty ? first_part + part : scratch;
            empty = false;
        }
    }
    return total;
}

static void start_product(void) {
    const unsigned factors = FACTORS + job.bank * BANK_SIZE;
    const unsigned left = gather(LEFT, factors);
    bignum_multiply(LEFT, left, gather(RIGHT, factors + plan.parts));
    job.running = true;
}

/* At a level that splits at x^s: LOW counts (1 - x^s) times, HIGH (x^2s - x^s), and BOTH x^s. */
static void spread(unsigned level, unsigned power, bool negative) {
    if (level == plan.levels) {
        const unsigned sum = sum_register(job.sign, power);
        bignum_compute(negative ? BIGNUM_OPCODE_SUBTRACT : BIGNUM_OPCODE_ADD, sum, sum, LEFT);
        return;
    }
    const unsigned half = digit(job.product, level);
    spread(level + 1, power + (1U << level), negative != (half != BOTH));
    if (half != BOTH) {
        spread(level + 1, power + (half << (level + 1)), negative);
    }
}

/* Adds the running product to the sums. True if the bank has another. */
static bool finish_product(void) {
    if (!job.running) {
        return false;
    }
    spread(0, 0, false);
    job.running = false;
    job.product += digit(job.product, 0) == BOTH ? 2 : 1;
    return plan.levels != 0 && job.product < 3U << 2 * (plan.levels - 1);
}

static void finish_bank(void) {
    while (finish_product()) {
        start_product();
    }
}

/* Evaluates a part at +-2^shift. Coefficients overlap, so they are added in a window of two words.
 * As 2^bits is -1, what runs over the top is to be subtracted: the sum starts at -BIAS, so that the
 * word that is given, to be added, is positive. */
static uint32_t pack(const int32_t* part, unsigned sign) {
    enum { BIAS = 1 << 24 };
    const unsigned shift = plan.shift;
    const unsigned stride = plan.parts;
    const int32_t toggle = -(int32_t)sign;
    int32_t flip = 0;
    uint32_t low = (uint32_t)-BIAS;
    int32_t high = -1;
    unsigned held = 0;
    for (uint32_t *word = number, *end = number + plan.words - 1; word != end; ++word) {
        for (; held < 32; held += shift, part += stride, flip ^= toggle) {
            const int32_t coefficient = (*part ^ flip) - flip;
            const uint32_t shifted = (uint32_t)coefficient << held;
            low += shifted;
            high += (low < shifted) + (coefficient >> 1 >> (31 - held));
        }
        held -= 32;
        *word = low;
        low = (uint32_t)high;
        high >>= 31;
    }
    return BIAS - low;
}

void ks_add_product(const int32_t a[KS_N], const int32_t b[KS_N]) {
    for (unsigned sign = 0; sign < plan.signs; ++sign) {
        const unsigned factors = FACTORS + (job.bank ^ 1) * BANK_SIZE;
        for (unsigned i = 0; i < 2 * plan.parts; ++i) {
            const uint32_t rest = pack(i < plan.parts ? a + i : b + i - plan.parts, sign);
            const bool more = finish_product();
            bignum_load(factors + i, number, plan.words - 1);
            load_word(RIGHT, rest);
            bignum_add(factors + i, factors + i, RIGHT);
            if (more) {
                start_product();
            }
        }
        finish_bank();
        job.bank ^= 1;
        job.sign = sign;
        job.product = 0;
        start_product();
    }
}

/* Loads what multiplies by 2^exponent, which is that times R. 2 has the order 2 bits. */
static void load_multiplier(unsigned destination, int exponent) {
    const unsigned position = (unsigned)(exponent + 32 * (int)plan.words) % (2 * plan.bits);
    clear_number();
    set_bit(position % plan.bits);
    bignum_load(destination, number, plan.words);
    if (position >= plan.bits) {
        load_word(RIGHT, 0);
        bignum_subtract(destination, RIGHT, destination);
    }
}

/* Reads `number` as signed fields, each of which has had half its range added. */
static void unpack(int32_t* first, const int32_t* end, int32_t (*narrow)(int64_t)) {
    const unsigned width = plan.shift << (plan.signs - 1);
    const unsigned stride = plan.parts << (plan.signs - 1);
    const uint64_t half = 1ULL << (width - 1);
    for (unsigned at = 0; first < end; first += stride, at += width) {
        const uint32_t* words = &number[at / 32];
        const uint32_t low = words[0] >> at % 32 | words[1] << 1 << (31 - at % 32);
        if (narrow == NULL) {
            *first = (int32_t)((low & (uint32_t)(2 * half - 1)) - (uint32_t)half);
        } else {
            const uint64_t high = words[1] >> at % 32 | words[2] << 1 << (31 - at % 32);
            *first = narrow((int64_t)(((high << 32 | low) & (2 * half - 1)) - half));
        }
    }
}

void ks_take_sum(int32_t sum[KS_N], int32_t (*narrow)(int64_t)) {
    enum { FOLD = FACTORS, HALVES, SCALE }; /* SCALE is one register for each sign. */
    finish_bank();

    /* Each product lacks a factor R. KS2 has twice the even coefficients in the sum of its two
     * results, and 2^(shift + 1) times the odd ones in their difference. */
    const int radix = 32 * (int)plan.words;
    load_multiplier(FOLD, (int)plan.shift);
    load_multiplier(SCALE, radix - (plan.signs == KS2));
    if (plan.signs == KS2) {
        load_multiplier(SCALE + 1, radix - 1 - (int)plan.shift);
    }
    const unsigned width = plan.shift << (plan.signs - 1);
    clear_number();
    for (unsigned top = width - 1; top < plan.bits; top += width) {
        set_bit(top);
    }
    bignum_load(HALVES, number, plan.words);

    for (unsigned part = 0; part < plan.parts; ++part) {
        for (unsigned sign = 0; sign < plan.signs && part + 1 < plan.parts; ++sign) {
            const unsigned total = sum_register(sign, part);
            bignum_multiply(LEFT, total + plan.parts, FOLD); /* x^parts is y. */
            bignum_compute(sign ? BIGNUM_OPCODE_SUBTRACT : BIGNUM_OPCODE_ADD, total, total, LEFT);
        }
        for (unsigned odd = 0; odd < plan.signs; ++odd) {
            unsigned source = sum_register(0, part);
            if (plan.signs == KS2) {
                bignum_compute(odd ? BIGNUM_OPCODE_SUBTRACT : BIGNUM_OPCODE_ADD, LEFT, source,
                               sum_register(1, part));
                source = LEFT;
            }
            bignum_multiply(LEFT, source, SCALE + odd);
            bignum_add(LEFT, LEFT, HALVES);
            bignum_store(number, plan.words, LEFT);
            unpack(sum + part + (odd ? plan.parts : 0), sum + KS_N, narrow);
        }
    }
    clear_sums();
}

int ks_end(void) {
    job.running = false;
    clear_number();
    return (int)bignum_end();
}
