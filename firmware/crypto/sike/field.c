#include "field.h"

#include "crypto/common/constant_time.h"

#define UNROLLED _Pragma("GCC unroll 24")

/* This many words of p + 1 are zero, and -1/p is 1 modulo 2^32. */
enum { ZERO_WORDS = SIKE_E2 / 32 };

static fp prime, prime_plus_one, radix_squared;
fp2 fp2_one;

static void add_words(fp* result, const fp* a, const fp* b, uint32_t b_mask) {
    uint32_t carry = 0;
    UNROLLED for (int i = 0; i < FP_WORDS; ++i) {
        const uint32_t addend = b->word[i] & b_mask;
        const uint32_t partial = a->word[i] + addend;
        const uint32_t sum = partial + carry;
        carry = (partial < addend) | (sum < partial);
        result->word[i] = sum;
    }
}

/* Gives the mask for "a < b". */
static uint32_t subtract_words(fp* result, const fp* a, const fp* b) {
    uint32_t borrow = 0;
    UNROLLED for (int i = 0; i < FP_WORDS; ++i) {
        const uint32_t minuend = a->word[i];
        const uint32_t partial = minuend - b->word[i];
        const uint32_t difference = partial - borrow;
        borrow = (minuend < partial) | (partial < difference);
        result->word[i] = difference;
    }
    return ct_barrier(0 - borrow);
}

/* For a - b from -p to p - 1. */
static void fp_sub(fp* result, const fp* a, const fp* b) {
    add_words(result, result, &prime, subtract_words(result, a, b));
}

static void fp_add(fp* result, const fp* a, const fp* b) {
    add_words(result, a, b, ~0U);
    fp_sub(result, result, &prime);
}

/* row[0..count - 1] += words * factor. Gives the carry. */
static inline uint32_t add_row(uint32_t* row, const uint32_t* words, int count, uint32_t factor) {
    uint32_t carry = 0;
    UNROLLED for (int i = 0; i < count; ++i) {
        const uint64_t sum = (uint64_t)words[i] * factor + row[i] + carry;
        row[i] = (uint32_t)sum;
        carry = (uint32_t)(sum >> 32);
    }
    return carry;
}

/* For a * b < p * 2^(32 FP_WORDS). */
static void fp_mul(fp* result, const fp* a, const fp* b) {
    union {
        uint32_t word[2 * FP_WORDS];
        fp half[2];
    } wide;
    wide.half[0] = (fp){{0}};
    for (int i = 0; i < FP_WORDS; ++i) {
        /* Adding q * (p + 1) - q clears the word q. The total stays below a + p, so the two
         * carries fit in one word. */
        uint32_t* row = wide.word + i;
        const uint32_t carry = add_row(row, a->word, FP_WORDS, b->word[i]);
        row[FP_WORDS] = carry + add_row(row + ZERO_WORDS, prime_plus_one.word + ZERO_WORDS,
                                        FP_WORDS - ZERO_WORDS, row[0]);
    }
    fp_sub(result, &wide.half[1], &prime);
}

/* a^(p - 2), four bits at a time. */
static void fp_invert(fp* result, const fp* a) {
    fp powers[16] = {fp2_one.re};
    for (int i = 1; i < 16; ++i) {
        fp_mul(&powers[i], &powers[i - 1], a);
    }
    fp exponent = prime;
    exponent.word[0] -= 2;

    *result = fp2_one.re;
    for (int digit = (SIKE_BITS - 1) / 4; digit >= 0; --digit) {
        for (int i = 0; i < 4; ++i) {
            fp_mul(result, result, result);
        }
        fp_mul(result, result, &powers[exponent.word[digit / 8] >> digit % 8 * 4 & 15]);
    }
    wipe(powers, sizeof powers);
}

void field_init(void) {
    if (prime.word[0] != 0) {
        return;
    }
    const fp one = {{1}};
    prime_plus_one.word[ZERO_WORDS] = 1U << SIKE_E2 % 32;
    for (int i = 0; i < SIKE_E3; ++i) {
        const fp power = prime_plus_one;
        add_row(prime_plus_one.word, power.word, FP_WORDS, 2);
    }
    subtract_words(&prime, &prime_plus_one, &one);

    radix_squared = one;
    for (int i = 0; i < 2 * 32 * FP_WORDS; ++i) {
        fp_add(&radix_squared, &radix_squared, &radix_squared);
    }
    fp_mul(&fp2_one.re, &radix_squared, &one);
}

static bool fp_decode(fp* result, const uint8_t* bytes) {
    fp number = {{0}};
    memcpy(&number, bytes, SIKE_ELEMENT_BYTES);
    fp_mul(result, &radix_squared, &number);
    return subtract_words(&number, &number, &prime) != 0;
}

static void fp_encode(uint8_t* bytes, const fp* a) {
    fp number = {{1}};
    fp_mul(&number, a, &number);
    memcpy(bytes, &number, SIKE_ELEMENT_BYTES);
    wipe(&number, sizeof number);
}

bool fp2_decode(fp2* result, const uint8_t* bytes) {
    const bool real_fits = fp_decode(&result->re, bytes);
    return fp_decode(&result->im, bytes + SIKE_ELEMENT_BYTES) && real_fits;
}

void fp2_encode(uint8_t* bytes, const fp2* a) {
    fp_encode(bytes, &a->re);
    fp_encode(bytes + SIKE_ELEMENT_BYTES, &a->im);
}

bool fp2_is_zero(const fp2* a) {
    static const fp2 zero;
    return !ct_differ(a, &zero, sizeof zero);
}

static void fp_swap_if(uint32_t mask, fp* a, fp* b) {
    for (int i = 0; i < FP_WORDS; ++i) {
        const uint32_t difference = mask & (a->word[i] ^ b->word[i]);
        a->word[i] ^= difference;
        b->word[i] ^= difference;
    }
}

void fp2_swap_if(uint32_t mask, fp2* a, fp2* b) {
    fp_swap_if(mask, &a->re, &b->re);
    fp_swap_if(mask, &a->im, &b->im);
}

void fp2_add(fp2* result, const fp2* a, const fp2* b) {
    fp_add(&result->re, &a->re, &b->re);
    fp_add(&result->im, &a->im, &b->im);
}

void fp2_sub(fp2* result, const fp2* a, const fp2* b) {
    fp_sub(&result->re, &a->re, &b->re);
    fp_sub(&result->im, &a->im, &b->im);
}

/* Karatsuba. The radix is above 4p, so sums that only feed a product need no reduction. */
void fp2_mul(fp2* result, const fp2* a, const fp2* b) {
    fp a_sum, b_sum, reals, imaginaries;
    add_words(&a_sum, &a->re, &a->im, ~0U);
    add_words(&b_sum, &b->re, &b->im, ~0U);
    fp_mul(&reals, &a->re, &b->re);
    fp_mul(&imaginaries, &a->im, &b->im);
    fp_mul(&result->im, &a_sum, &b_sum);
    fp_sub(&result->im, &result->im, &reals);
    fp_sub(&result->im, &result->im, &imaginaries);
    fp_sub(&result->re, &reals, &imaginaries);
}

void fp2_square(fp2* result, const fp2* a) {
    fp sum, difference, twice;
    add_words(&sum, &a->re, &a->im, ~0U);
    add_words(&twice, &a->re, &a->re, ~0U);
    fp_sub(&difference, &a->re, &a->im);
    fp_mul(&result->im, &twice, &a->im);
    fp_mul(&result->re, &sum, &difference);
}

void fp2_invert(fp2* result, const fp2* a) {
    fp norm, term = {{0}};
    fp_sub(&term, &term, &a->im);
    const fp2 conjugate = {a->re, term};
    fp_mul(&norm, &a->re, &a->re);
    fp_mul(&term, &a->im, &a->im);
    fp_add(&norm, &norm, &term);
    fp_invert(&norm, &norm);
    fp_mul(&result->re, &conjugate.re, &norm);
    fp_mul(&result->im, &conjugate.im, &norm);
}
