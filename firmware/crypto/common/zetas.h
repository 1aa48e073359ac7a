/* Lets the compiler work out a table of a transform's twiddle factors.
 *
 * Define ZETA_Q, ZETA_ROOT, ZETA_LAYERS (7, 8 or 10) and ZETA_ENTRY(x), and include this file. Then
 * {ZETA_TABLE} has, at index k, the entry for ZETA_ROOT to the power of k with its bits reversed.
 */
#pragma once

#define ZETA_TIMES(a, b) (1LL * (a) * (b) % ZETA_Q)

/* ZETA_STEP_i goes with bit i of the index: each is the square of the one above. */
#define ZETA_STEP(bit, above) ((bit) + 1 >= ZETA_LAYERS ? ZETA_ROOT : ZETA_TIMES(above, above))
enum {
    ZETA_STEP_9 = ZETA_ROOT,
    ZETA_STEP_8 = ZETA_STEP(8, ZETA_STEP_9),
    ZETA_STEP_7 = ZETA_STEP(7, ZETA_STEP_8),
    ZETA_STEP_6 = ZETA_STEP(6, ZETA_STEP_7),
    ZETA_STEP_5 = ZETA_STEP(5, ZETA_STEP_6),
    ZETA_STEP_4 = ZETA_STEP(4, ZETA_STEP_5),
    ZETA_STEP_3 = ZETA_STEP(3, ZETA_STEP_4),
    ZETA_STEP_2 = ZETA_STEP(2, ZETA_STEP_3),
    ZETA_STEP_1 = ZETA_STEP(1, ZETA_STEP_2),
    ZETA_STEP_0 = ZETA_STEP(0, ZETA_STEP_1),
};

#define ZETAS_1(x) ZETA_ENTRY(x), ZETA_ENTRY(ZETA_TIMES(x, ZETA_STEP_0))
#define ZETAS_2(x) ZETAS_1(x), ZETAS_1(ZETA_TIMES(x, ZETA_STEP_1))
#define ZETAS_3(x) ZETAS_2(x), ZETAS_2(ZETA_TIMES(x, ZETA_STEP_2))
#define ZETAS_4(x) ZETAS_3(x), ZETAS_3(ZETA_TIMES(x, ZETA_STEP_3))
#define ZETAS_5(x) ZETAS_4(x), ZETAS_4(ZETA_TIMES(x, ZETA_STEP_4))
#define ZETAS_6(x) ZETAS_5(x), ZETAS_5(ZETA_TIMES(x, ZETA_STEP_5))
#define ZETAS_7(x) ZETAS_6(x), ZETAS_6(ZETA_TIMES(x, ZETA_STEP_6))
#define ZETAS_8(x) ZETAS_7(x), ZETAS_7(ZETA_TIMES(x, ZETA_STEP_7))
#define ZETAS_9(x) ZETAS_8(x), ZETAS_8(ZETA_TIMES(x, ZETA_STEP_8))
#define ZETAS_10(x) ZETAS_9(x), ZETAS_9(ZETA_TIMES(x, ZETA_STEP_9))

#if ZETA_LAYERS == 7
#define ZETA_TABLE ZETAS_7(1)
#elif ZETA_LAYERS == 8
#define ZETA_TABLE ZETAS_8(1)
#else
#define ZETA_TABLE ZETAS_10(1)
#endif
