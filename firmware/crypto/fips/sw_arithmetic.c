/* Transforms, sums and products in software, two layers at a time and with lazy reduction. */
#include "crypto/fips/sw.h"

#ifdef MLKEM_K
enum { ROOT = 17, LAYERS = 7 };
#else
enum { ROOT = 1753, LAYERS = 8 };
#endif

/* A constant for Shoup's multiplication: within +-q/2, and the same times 2^32 / q. */
typedef struct {
    int32_t value;
    int32_t scaled;
} factor;

#define CENTERED(x) (((x) + POLY_Q / 2) % POLY_Q - POLY_Q / 2)
#define FACTOR(x) \
    { (int32_t) CENTERED(x), (int32_t)(CENTERED(x) * (1LL << 32) / POLY_Q) }

/* zetas[k] is ROOT to the power of k with its bits reversed. The compiler works the table out. */
#define TIMES(a, b) (1LL * (a) * (b) % POLY_Q)
enum {
    ROOT_2 = TIMES(ROOT, ROOT),
    ROOT_4 = TIMES(ROOT_2, ROOT_2),
    ROOT_8 = TIMES(ROOT_4, ROOT_4),
    ROOT_16 = TIMES(ROOT_8, ROOT_8),
    ROOT_32 = TIMES(ROOT_16, ROOT_16),
    ROOT_64 = TIMES(ROOT_32, ROOT_32),
    ROOT_128 = TIMES(ROOT_64, ROOT_64),
};
#ifdef MLKEM_K
#define ZETAS_2(x) FACTOR(x)
#else
#define ZETAS_2(x) FACTOR(x), FACTOR(TIMES(x, ROOT_128))
#endif
#define ZETAS_4(x) ZETAS_2(x), ZETAS_2(TIMES(x, ROOT_64))
#define ZETAS_8(x) ZETAS_4(x), ZETAS_4(TIMES(x, ROOT_32))
#define ZETAS_16(x) ZETAS_8(x), ZETAS_8(TIMES(x, ROOT_16))
#define ZETAS_32(x) ZETAS_16(x), ZETAS_16(TIMES(x, ROOT_8))
#define ZETAS_64(x) ZETAS_32(x), ZETAS_32(TIMES(x, ROOT_4))
#define ZETAS_128(x) ZETAS_64(x), ZETAS_64(TIMES(x, ROOT_2))

static const factor zetas[1 << LAYERS] = {ZETAS_128(1), ZETAS_128(ROOT)};

/* Any x, to within (-q / 2, 3q / 2). */
ALWAYS_INLINE int32_t times(int32_t x, factor w) {
    return less_multiple(multiply_low(x, w.value), multiply_high(x, w.scaled));
}

/* Two layers, of which the first has `blocks` blocks. Each adds 3q / 2 to the magnitude. */
ALWAYS_INLINE void forward_layers(int32_t* to, const int32_t* from, int blocks) {
    const int d = POLY_N / 4 / blocks;
    const bool last = 4 * blocks == 1 << LAYERS;
    for (int k = blocks; k < 2 * blocks; ++k, from += 3 * d, to += 3 * d) {
        const factor outer = zetas[k];
        const factor left = zetas[2 * k];
        const factor right = zetas[2 * k + 1];
        for (int i = 0; i < d; ++i, ++from, ++to) {
            const int32_t p = times(from[2 * d], outer);
            const int32_t r = times(from[3 * d], outer);
            const int32_t sum = last ? reduce(from[0] + p) : from[0] + p;
            const int32_t difference = last ? reduce(from[0] - p) : from[0] - p;
            const int32_t s = times(from[d] + r, left);
            const int32_t t = times(from[d] - r, right);
            to[0] = sum + s;
            to[d] = sum - s;
            to[2 * d] = difference + t;
            to[3 * d] = difference - t;
        }
    }
}

/* The result is within +-3q. */
void poly_ntt(slot result, slot a) {
    int32_t* f = poly_slots[result];
    const int32_t* from = poly_slots[a];
    if (LAYERS == 7) {
        for (int i = 0; i < POLY_N / 2; ++i) {
            const int32_t low = from[i];
            const int32_t product = times(from[i + POLY_N / 2], zetas[1]);
            f[i] = low + product;
            f[i + POLY_N / 2] = low - product;
        }
    } else {
        forward_layers(f, from, 1);
    }
    forward_layers(f, f, 1 << (LAYERS - 6));
    forward_layers(f, f, 1 << (LAYERS - 4));
    forward_layers(f, f, 1 << (LAYERS - 2));
}

/* Undoes forward_layers(), times 4. The results are within +-3q. */
ALWAYS_INLINE void inverse_layers(int32_t* to, const int32_t* from, int blocks) {
    const int d = POLY_N / 4 / blocks;
    for (int k = 2 * blocks - 1; k >= blocks; --k, from += 3 * d, to += 3 * d) {
        const factor outer = zetas[k];
        const factor left = zetas[2 * k + 1];
        const factor right = zetas[2 * k];
        for (int i = 0; i < d; ++i, ++from, ++to) {
            const int32_t low_sum = from[0] + from[d];
            const int32_t high_sum = from[2 * d] + from[3 * d];
            const int32_t p = times(from[d] - from[0], left);
            const int32_t r = times(from[3 * d] - from[2 * d], right);
            to[0] = reduce(low_sum + high_sum);
            to[d] = p + r;
            to[2 * d] = times(high_sum - low_sum, outer);
            to[3 * d] = times(r - p, outer);
        }
    }
}

void poly_inverse_ntt(slot result, slot a) {
    enum { SCALE = POLY_Q - (POLY_Q - 1) / (1 << LAYERS) }; /* 2^-LAYERS */
    static const factor scale = FACTOR(SCALE);
    int32_t* f = poly_slots[result];
    inverse_layers(f, poly_slots[a], 1 << (LAYERS - 2));
    inverse_layers(f, f, 1 << (LAYERS - 4));
    inverse_layers(f, f, 1 << (LAYERS - 6));
    if (LAYERS == 7) {
        static const factor scaled_zeta = FACTOR(TIMES(SCALE, ROOT_64));
        for (int i = 0; i < POLY_N / 2; ++i) {
            const int32_t low = f[i];
            const int32_t high = f[i + POLY_N / 2];
            f[i] = times(low + high, scale);
            f[i + POLY_N / 2] = times(high - low, scaled_zeta);
        }
    } else {
        inverse_layers(f, f, 1);
#pragma GCC unroll 4
        for (int i = 0; i < POLY_N; ++i) {
            f[i] = times(f[i], scale);
        }
    }
}

void poly_add(slot result, slot a, slot b) {
#pragma GCC unroll 4
    for (int i = 0; i < POLY_N; ++i) {
        poly_slots[result][i] = poly_slots[a][i] + poly_slots[b][i];
    }
}

void poly_subtract(slot result, slot a, slot b) {
#pragma GCC unroll 4
    for (int i = 0; i < POLY_N; ++i) {
        poly_slots[result][i] = poly_slots[a][i] - poly_slots[b][i];
    }
}

/* Coefficients i to i + 3 of a product, from factors within +-3q to within (-q / 2, 3q / 2). */
ALWAYS_INLINE void multiply_four(int32_t product[4], const int32_t* a, const int32_t* b, int i) {
#ifdef MLKEM_K
    const factor gamma = zetas[64 + i / 4];
    product[0] = reduce(a[i] * b[i] + times(a[i + 1] * b[i + 1], gamma));
    product[1] = reduce(a[i] * b[i + 1] + a[i + 1] * b[i]);
    product[2] = reduce(a[i + 2] * b[i + 2] - times(a[i + 3] * b[i + 3], gamma));
    product[3] = reduce(a[i + 2] * b[i + 3] + a[i + 3] * b[i + 2]);
#else
#pragma GCC unroll 4
    for (int j = 0; j < 4; ++j) {
        const int32_t top = multiply_high(a[i + j] * 64, b[i + j] * 64); /* a b / 2^20 */
        const int32_t quotient = multiply_high(top, in_register((int32_t)((1LL << 52) / POLY_Q)));
        product[j] = less_multiple(multiply_low(a[i + j], b[i + j]), quotient);
    }
#endif
}

/* c + sign a b, or a b alone if `sign` is 0. */
ALWAYS_INLINE void multiply(slot result, slot a, slot b, slot c, int32_t sign) {
    for (int i = 0; i < POLY_N; i += 4) {
        int32_t product[4];
        multiply_four(product, poly_slots[a], poly_slots[b], i);
#pragma GCC unroll 4
        for (int j = 0; j < 4; ++j) {
            poly_slots[result][i + j] =
                sign == 0 ? product[j] : poly_slots[c][i + j] + sign * product[j];
        }
    }
}

void poly_multiply(slot result, slot a, slot b) {
    multiply(result, a, b, 0, 0);
}

void poly_multiply_add(slot result, slot a, slot b, slot c) {
    multiply(result, a, b, c, 1);
}

void poly_multiply_subtract(slot result, slot a, slot b, slot c) {
    multiply(result, a, b, c, -1);
}
