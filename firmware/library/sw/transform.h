/* The transforms in software, two layers at a time and with lazy reduction. */
#pragma once

#include <stdbool.h>

#include "library/sw/modular.h"

#define ZETA_Q POLY_Q
#if POLY_Q == 3329
#define ZETA_ROOT 17
#define ZETA_LAYERS 7
#else
#define ZETA_ROOT 1753
#define ZETA_LAYERS 8
#endif
#define CENTERED(x) (((x) + POLY_Q / 2) % POLY_Q - POLY_Q / 2)
#define ZETA_ENTRY(x) \
    { (int32_t) CENTERED(x), (int32_t)(CENTERED(x) * (1LL << 32) / POLY_Q) }
#include "crypto/common/zetas.h"

enum { LAYERS = ZETA_LAYERS };

const factor zetas[1 << LAYERS] = {ZETA_TABLE};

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

void transform(int32_t to[POLY_N], const int32_t from[POLY_N]) {
    if (LAYERS == 7) {
        for (int i = 0; i < POLY_N / 2; ++i) {
            const int32_t low = from[i];
            const int32_t product = times(from[i + POLY_N / 2], zetas[1]);
            to[i] = low + product;
            to[i + POLY_N / 2] = low - product;
        }
    } else {
        forward_layers(to, from, 1);
    }
    forward_layers(to, to, 1 << (LAYERS - 6));
    forward_layers(to, to, 1 << (LAYERS - 4));
    forward_layers(to, to, 1 << (LAYERS - 2));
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

void untransform(int32_t to[POLY_N], const int32_t from[POLY_N]) {
    enum { SCALE = POLY_Q - (POLY_Q - 1) / (1 << LAYERS) }; /* 2^-LAYERS */
    static const factor scale = ZETA_ENTRY(SCALE);
    inverse_layers(to, from, 1 << (LAYERS - 2));
    inverse_layers(to, to, 1 << (LAYERS - 4));
    inverse_layers(to, to, 1 << (LAYERS - 6));
    if (LAYERS == 7) {
        static const factor scaled_zeta = ZETA_ENTRY(ZETA_TIMES(SCALE, ZETA_STEP_0));
        for (int i = 0; i < POLY_N / 2; ++i) {
            const int32_t low = to[i];
            const int32_t high = to[i + POLY_N / 2];
            to[i] = times(low + high, scale);
            to[i + POLY_N / 2] = times(high - low, scaled_zeta);
        }
    } else {
        inverse_layers(to, to, 1);
#pragma GCC unroll 4
        for (int i = 0; i < POLY_N; ++i) {
            to[i] = times(to[i], scale);
        }
    }
}
