/* 2p - 1 division steps on the reversed polynomials take f to a constant, and its follower v to
 * that constant times the reversed inverse. */
#include "invert.h"

#include "bsp/needs.h"
#include "crypto/common/constant_time.h"
#include "crypto/poly/poly.h"
#include "divsteps.h"

enum { P = PRIME_P, LENGTH = P + 1, STEPS = 2 * P - 1 };

static void start_pair(uint16_t* f, uint16_t* g, const uint16_t* values, uint32_t modulus) {
    f[0] = 1;
    f[P - 1] = f[P] = (uint16_t)(modulus - 1);
    for (size_t i = 0; i < P; ++i) {
        g[i] = values[P - 1 - i];
    }
}

#if POLY_HW

/* The CPU takes a batch of steps on the lowest terms alone, and polymul applies the matrix that
 * they amount to. It works modulo x^LENGTH - 1, where f and g turn by a place with each step. */
enum { BATCH = 32 };

/* In polymul's memory: the two pairs, room for three results, and a row of the matrix. */
enum { F = 0, G = LENGTH, V = 2 * LENGTH, R = 3 * LENGTH, NEXT = 4 * LENGTH, ROW = 7 * LENGTH };

static void load_row(const uint16_t* left, const uint16_t* right, uint32_t modulus) {
    poly_load(ROW, left, BATCH + 1, POLYMUL_BITS(16), POLYMUL_MAP(modulus));
    poly_load(ROW + LENGTH, right, BATCH + 1, POLYMUL_BITS(16), POLYMUL_MAP(modulus));
}

static void apply_row(poly to, poly pair, uint32_t modulus) {
    poly_multiply(to, (polymul_product){POLYMUL_RING_CYCLIC, LENGTH, 2, ROW, pair}, LENGTH,
                  POLYMUL_MAP(modulus));
}

/* `fg` is a copy of the first pair, after `done` steps. */
static int32_t run_batch(uint16_t fg[2][LENGTH], size_t done, int32_t delta, uint32_t modulus) {
    struct {
        uint16_t f[BATCH], g[2 * BATCH];
        uint16_t upper[2][2 * BATCH + 1], lower[2][BATCH + 1];
    } work = {.upper[0][BATCH] = 1, .lower[1][0] = 1};
    for (size_t i = 0; i < BATCH; ++i) {
        work.f[i] = fg[0][(done + i) % LENGTH];
        work.g[i] = fg[1][(done + i) % LENGTH];
    }
    divsteps state = {.modulus = modulus,
                      .delta = delta,
                      .fg = {work.f, work.g},
                      .length = BATCH,
                      .followers = {{&work.upper[0][BATCH], work.lower[0]},
                                    {&work.upper[1][BATCH], work.lower[1]}},
                      .follower_count = 2};
    divsteps_run(&state, STEPS - done < BATCH ? STEPS - done : BATCH);

    load_row(state.followers[0].upper, state.followers[1].upper, modulus);
    apply_row(NEXT + F, F, modulus);
    apply_row(NEXT + V, V, modulus);
    load_row(work.lower[0], work.lower[1], modulus);
    apply_row(NEXT + G, F, modulus);
    apply_row(F, V, modulus);
    poly_combine(R, F, LENGTH, POLYMUL_MAP(modulus));
    poly_combine(F, NEXT, 3 * LENGTH, POLYMUL_MAP(modulus));
    poly_store(fg, F, 2 * LENGTH, POLYMUL_BITS(16), POLYMUL_MAP(modulus));
    wipe(&work, sizeof work);
    return state.delta;
}

bool invert(uint16_t values[P], uint32_t modulus) {
    uint16_t fg[2][LENGTH] = {0};
    NEEDS_AT_LEAST(polymul.capacity, ROW + 2 * LENGTH);
    start_pair(fg[0], fg[1], values, modulus);
    poly_fill(V, ROW + 2 * LENGTH - V, 0);
    poly_fill(R, 1, 1);
    poly_load(F, fg, 2 * LENGTH, POLYMUL_BITS(16), POLYMUL_MAP(modulus));

    int32_t delta = 1;
    for (size_t done = 0; done < STEPS; done += BATCH) {
        delta = run_batch(fg, done, delta, modulus);
    }
    uint16_t* v = fg[1];
    poly_store(v, V, LENGTH, POLYMUL_BITS(16), POLYMUL_MAP(modulus));
    divide_reversed(values, v + P, P, fg[0][STEPS % LENGTH], modulus);
    wipe(fg, sizeof fg);
    return delta == 0;
}

#else

bool invert(uint16_t values[P], uint32_t modulus) {
    struct {
        uint16_t f[LENGTH], g[LENGTH + STEPS], v[STEPS + LENGTH], r[LENGTH];
    } work = {.r[0] = 1};
    start_pair(work.f, work.g, values, modulus);
    divsteps state = {.modulus = modulus,
                      .delta = 1,
                      .fg = {work.f, work.g},
                      .length = LENGTH,
                      .followers = {{work.v + STEPS, work.r}},
                      .follower_count = 1};
    divsteps_run(&state, STEPS);
    divide_reversed(values, work.v + P, P, work.f[0], modulus);
    wipe(&work, sizeof work);
    return state.delta == 0;
}

#endif
