/* Shows that the packing widths of Kronecker substitution are enough and that one step less is not,
 * and counts how often narrower ones fail on inputs as they really occur. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "crypto/common/kronecker.h"

enum { TRIALS = 100 };

typedef struct {
    const char* name;
    unsigned terms;
    int32_t a, b; /* The largest coefficients of the factors. */
} shape;

static const shape kyber768 = {"kyber768", 3, 3840, 4};
static const shape others[] = {
    {"saber", 3, 4096, 4}, {"mlkem768", 3, 1664, 2}, {"mldsa44", 4, 4190208, 1 << 17}};

static int32_t a[KS_N], b[KS_N], sum[KS_N], reference[KS_N];
static uint32_t generator;

static unsigned width_for(const shape* s) {
    return KS_WIDTH(KS_BOUND(s->terms, s->a, s->b));
}

/* Keeps something of every bit. */
static int32_t digest(int64_t x) {
    return (int32_t)(x ^ x >> 32);
}

/* With constant factors, coefficient i is 2i + 2 - 256 times theirs, so the last reaches the bound.
 */
static bool holds_at_the_bound(const shape* s, ks_variant variant, unsigned width) {
    bool exact = true;
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < KS_N; ++i) {
            a[i] = sign * s->a;
            b[i] = s->b;
        }
        ks_begin(variant, width);
        for (unsigned term = 0; term < s->terms; ++term) {
            ks_add_product(a, b);
        }
        ks_take_sum(sum, digest);
        exact &= ks_end() == 0;
        for (int i = 0; i < KS_N; ++i) {
            exact &= sum[i] == digest((int64_t)a[0] * b[0] * s->terms * (2 * i + 2 - KS_N));
        }
    }
    return exact;
}

static bool is_tight(const shape* s, ks_variant variant) {
    /* KS2 rounds an odd width up. */
    const unsigned width = variant == KS2 ? (width_for(s) + 1) / 2 * 2 : width_for(s);
    const bool enough = holds_at_the_bound(s, variant, width);
    const bool less_is_too = holds_at_the_bound(s, variant, width - variant);
    printf("%-8s KS%d: %u bits %s, %u bits %s\n", s->name, variant, width, enough ? "hold" : "FAIL",
           width - variant, less_is_too ? "HOLD" : "fail");
    return enough && !less_is_too;
}

/* Marsaglia's xorshift. */
static uint32_t draw(void) {
    generator ^= generator << 13;
    generator ^= generator >> 17;
    generator ^= generator << 5;
    return generator;
}

/* One row of Kyber768's matrix times a secret. */
static void random_sum(int32_t result[KS_N], uint32_t seed, unsigned width) {
    generator = seed * 0x9e3779b9U;
    ks_begin(KS1, width);
    for (unsigned term = 0; term < kyber768.terms; ++term) {
        for (int i = 0; i < KS_N; ++i) {
            const uint32_t bits = draw();
            a[i] = (int32_t)((bits >> 16) * 7681 >> 16) - 3840;
            b[i] = __builtin_popcount(bits & 0x0f) - __builtin_popcount(bits & 0xf0);
        }
        ks_add_product(a, b);
    }
    ks_take_sum(result, NULL);
    ks_end();
}

int main(void) {
    bool tight = is_tight(&kyber768, KS1);
    tight &= is_tight(&kyber768, KS2);
    for (const shape* s = others; s != others + sizeof others / sizeof *s; ++s) {
        tight &= is_tight(s, KS2);
    }

    enum { NARROWEST = 18, WIDTHS = 3 };
    unsigned failures[WIDTHS] = {0};
    for (uint32_t seed = 1; seed <= TRIALS; ++seed) {
        random_sum(reference, seed, width_for(&kyber768));
        for (unsigned i = 0; i < WIDTHS; ++i) {
            random_sum(sum, seed, NARROWEST + i);
            failures[i] += memcmp(sum, reference, sizeof sum) != 0;
        }
    }
    for (unsigned i = 0; i < WIDTHS; ++i) {
        printf("kyber768 KS1: %u bits fail for %u of %u random sums\n", NARROWEST + i, failures[i],
               TRIALS);
    }
    return tight ? 0 : 1;
}
