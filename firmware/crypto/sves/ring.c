#include "ring.h"

#include "crypto/common/constant_time.h"

/* The sparse factor's positions are secret, so they may not be addresses. The product is a dense
 * one, by a cyclic NTT modulo a prime that leaves LEAVES residues of LEAF coefficients. */
#define LEAVES (SVES_N > 1152 ? 1024 : 256)
#define LEAF (SVES_N > 1152 ? 3 : 9)

enum {
    LENGTH = LEAVES * LEAF, /* At least 2 N, so the product does not wrap. */
    PRIME = 357377,
    ROOT_OF_ORDER_1024 = 299,
    INVERSE_ROOT = 292834,
    R_SQUARED = 30607, /* 2^64 mod PRIME. */
};
static const uint32_t prime_inverse = 2089454593U; /* Mod 2^32. */

static inline int32_t high_half(int32_t a, int32_t b) {
    return (int32_t)((int64_t)a * b >> 32);
}

/* x / 2^32 mod PRIME, of size at most |x| / 2^32 + PRIME / 2. The barrier keeps a product with the
 * prime from becoming a longer row of shifts. */
static inline int32_t montgomery(int64_t x) {
    return (int32_t)(x >> 32) -
           high_half((int32_t)((uint32_t)x * ct_barrier(prime_inverse)), PRIME);
}

/* A factor times 2^32, with the part of the reduction that can be done ahead. */
typedef struct {
    int32_t value;
    uint32_t twisted;
} factor;

static inline factor prepare(int32_t value) {
    return (factor){value, ct_barrier((uint32_t)value * ct_barrier(prime_inverse))};
}

static inline int32_t times(int32_t a, factor w) {
    return high_half(a, (int32_t)ct_barrier((uint32_t)w.value)) -
           high_half((int32_t)((uint32_t)a * w.twisted), PRIME);
}

/* roots[k] is 2^32 times the root to the power of k with its bits reversed. */
static void make_roots(int32_t roots[LEAVES / 2], int32_t root) {
    root = montgomery((int64_t)root * R_SQUARED);
    roots[0] = montgomery(R_SQUARED);
    for (size_t k = 256; k > 0; k /= 2, root = montgomery((int64_t)root * root)) {
        if (k < LEAVES / 2) {
            roots[k] = root;
        }
    }
    for (size_t top = 2; top < LEAVES / 2; top *= 2) {
        const factor w = prepare(roots[top]);
        for (size_t k = 1; k < top; k++) {
            roots[top + k] = times(roots[k], w);
        }
    }
}

/* Two layers, which split each residue in four. Sizes grow by 1.1 PRIME at most. */
static inline __attribute__((always_inline)) void split(int32_t* x, size_t quarter,
                                                        const int32_t* roots) {
    for (size_t k = 0; k < LENGTH / 4 / quarter; k++, x += 3 * quarter) {
        const factor w = prepare(roots[k]), w0 = prepare(roots[2 * k]),
                     w1 = prepare(roots[2 * k + 1]);
#pragma GCC unroll 3
        for (size_t i = 0; i < quarter; i++, x++) {
            const int32_t t2 = times(x[2 * quarter], w), t3 = times(x[3 * quarter], w);
            const int32_t low = x[0] + t2, high = x[0] - t2;
            const int32_t t0 = times(x[quarter] + t3, w0), t1 = times(x[quarter] - t3, w1);
            x[0] = low + t0;
            x[quarter] = low - t0;
            x[2 * quarter] = high + t1;
            x[3 * quarter] = high - t1;
        }
    }
}

/* Undoes split(), but for a factor of 4, by which sizes may grow too. */
static inline __attribute__((always_inline)) void merge(int32_t* x, size_t quarter,
                                                        const int32_t* inverse_roots) {
    for (size_t k = 0; k < LENGTH / 4 / quarter; k++, x += 3 * quarter) {
        const factor w = prepare(inverse_roots[k]), w0 = prepare(inverse_roots[2 * k]),
                     w1 = prepare(inverse_roots[2 * k + 1]);
#pragma GCC unroll 3
        for (size_t i = 0; i < quarter; i++, x++) {
            const int32_t low = x[0] + x[quarter], t0 = times(x[0] - x[quarter], w0);
            const int32_t high = x[2 * quarter] + x[3 * quarter],
                          t1 = times(x[2 * quarter] - x[3 * quarter], w1);
            x[0] = low + high;
            x[quarter] = t0 + t1;
            x[2 * quarter] = times(low - high, w);
            x[3 * quarter] = times(t0 - t1, w);
        }
    }
}

static void forward(int32_t x[LENGTH], const polynomial a, const int32_t* roots) {
    /* The upper half is zero and the first roots are 1, so the first split is cheap. */
    enum { QUARTER = LENGTH / 4 };
    const factor w = prepare(roots[1]);
    for (size_t i = 0; i < QUARTER; i++) {
        const int32_t low = a[i], next = i + QUARTER < SVES_N ? a[i + QUARTER] : 0,
                      t = times(next, w);
        x[i] = low + next;
        x[i + QUARTER] = low - next;
        x[i + 2 * QUARTER] = low + t;
        x[i + 3 * QUARTER] = low - t;
    }
#pragma GCC unroll 4
    for (size_t quarter = QUARTER / 4; quarter >= LEAF; quarter /= 4) {
        split(x, quarter, roots);
    }
}

/* x = x y / 2^32 modulo t^LEAF - root. */
static inline void multiply_leaf(int32_t* x, const int32_t* y, factor root) {
    int32_t a[LEAF];
    int32_t b[2 * LEAF];
#pragma GCC unroll 9
    for (size_t i = 0; i < LEAF; i++) {
        a[i] = x[i];
        b[LEAF + i] = y[i];
        b[i] = i != 0 ? (int32_t)ct_barrier((uint32_t)times(y[i], root)) : 0;
    }
#pragma GCC unroll 9
    for (size_t k = 0; k < LEAF; k++) {
        int64_t sum = 0;
#pragma GCC unroll 9
        for (size_t i = 0; i < LEAF; i++) {
            sum += (int64_t)a[i] * b[LEAF + k - i];
        }
        x[k] = montgomery(sum);
    }
}

void ring_multiply(polynomial product, const polynomial a, const polynomial b) {
    int32_t roots[LEAVES / 2];
    int32_t x[LENGTH];
    int32_t y[LENGTH];

    make_roots(roots, ROOT_OF_ORDER_1024);
    forward(x, a, roots);
    forward(y, b, roots);
    for (size_t k = 0; k < LEAVES; k++) {
        multiply_leaf(x + k * LEAF, y + k * LEAF,
                      prepare(k % 2 == 0 ? roots[k / 2] : -roots[k / 2]));
    }
    make_roots(roots, INVERSE_ROOT);
#pragma GCC unroll 5
    for (size_t quarter = LEAF; quarter < LENGTH; quarter *= 4) {
        merge(x, quarter, roots);
    }

    /* Sizes are below 2^28, so the scaled sum is within PRIME / 2 + 22,000. The rounded quotient
     * then takes it to the true coefficient. */
    const factor scale = prepare(montgomery(
        (int64_t)R_SQUARED * montgomery((int64_t)R_SQUARED * (PRIME - (PRIME - 1) / LEAVES))));
    for (size_t i = 0; i < SVES_N; i++) {
        const int32_t near = times(x[i] + x[SVES_N + i], scale);
        const int32_t quotient = (high_half(near, (int32_t)((1ULL << 33) / PRIME)) + 1) >> 1;
        product[i] = (int16_t)(near - quotient * PRIME);
    }
    wipe(x, sizeof x);
    wipe(y, sizeof y);
}

/* Bernstein and Yang's division steps. After k of them, x^k f = v a and x^k g = r a. After 2 N, f
 * is the greatest common divisor of a and x^N - 1, and x^k is 1. */
uint32_t ring_invert_mod_2(polynomial inverse, const polynomial a) {
    enum { TOP = SVES_N / 32, TOP_BIT = SVES_N % 32 };
    struct {
        uint32_t f, g, v, r;
    } words[TOP + 2] = {{.f = 1, .r = 1}};
    words[TOP].f = 1U << TOP_BIT;
    for (size_t i = 0; i < SVES_N; i++) {
        words[i / 32].g |= ((uint32_t)a[i] & 1) << i % 32;
    }

    int32_t delta = 1;
    for (size_t step = 0; step < 2 * SVES_N; step++) {
        const uint32_t odd = ct_barrier(0U - (words[0].g & 1));
        const uint32_t swap = odd & (uint32_t)(-delta >> 31);
        delta = 1 + (int32_t)ct_select(swap, (uint32_t)-delta, (uint32_t)delta);

        uint32_t v_carry = ct_select(swap, words[TOP].r, words[TOP].v) >> (TOP_BIT - 1) & 1;
        uint32_t g_sum = words[0].g ^ (odd & words[0].f);
        for (size_t i = 0; i <= TOP; i++) {
            const uint32_t g_above = words[i + 1].g ^ (odd & words[i + 1].f);
            const uint32_t v = ct_select(swap, words[i].r, words[i].v);
            words[i].f = ct_select(swap, words[i].g, words[i].f);
            words[i].g = g_sum >> 1 | g_above << 31;
            words[i].r ^= odd & words[i].v;
            words[i].v = v << 1 | v_carry;
            g_sum = g_above;
            v_carry = v >> 31;
        }
    }

    uint32_t beyond_one = 0;
    for (size_t i = 0; i < SVES_N; i++) {
        inverse[i] = (int16_t)(words[i / 32].v >> i % 32 & 1);
        beyond_one |= words[i / 32].f ^ (i < 32);
    }
    wipe(words, sizeof words);
    return ct_mask_nonzero(beyond_one);
}
