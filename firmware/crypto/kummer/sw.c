#include "backend.h"
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "field.h"

/* Out of line, for all that runs only once. */
static __attribute__((noinline)) element times(element a, element b) {
    return multiply(a, b);
}

static __attribute__((noinline)) element plus(element a, element b) {
    return add(a, b);
}

static element square_times(element a, int squarings, element b) {
    for (int i = 0; i < squarings; ++i) {
        a = square(a);
    }
    return times(a, b);
}

/* a^(p - 2), where p - 2 is 125 ones, a zero and a one. */
static element invert(element a) {
    const element ones2 = square_times(a, 1, a);
    const element ones5 = square_times(square_times(ones2, 2, ones2), 1, a);
    const element ones10 = square_times(ones5, 5, ones5);
    const element ones20 = square_times(ones10, 10, ones10);
    const element ones40 = square_times(ones20, 20, ones20);
    const element ones120 = square_times(square_times(ones40, 40, ones40), 40, ones40);
    return square_times(square_times(ones120, 5, ones5), 2, a);
}

static element pair_products(const element point[4], int a, int b, int c, int d) {
    return plus(times(point[a], point[b]), times(point[c], point[d]));
}

static bool is_on_surface(const element point[4]) {
    static const element e = {{344574175176 & 0xffffffff, 344574175176 >> 32}};
    const element squares =
        plus(pair_products(point, 0, 0, 1, 1), pair_products(point, 2, 2, 3, 3));
    const element positive =
        plus(scale(squares, 306475), scale(pair_products(point, 0, 1, 2, 3), 240875));
    const element negative = plus(scale(pair_products(point, 0, 2, 1, 3), 12259),
                                  scale(pair_products(point, 0, 3, 1, 2), 485875));
    const element root = plus(positive, negate(negative));
    const element all = times(times(point[0], point[1]), times(point[2], point[3]));
    const element defect = canonical(plus(times(root, root), times(e, all)));
    return (defect.word[0] | defect.word[1] | defect.word[2] | defect.word[3]) == 0;
}

static void hadamard(element point[4]) {
    const element a = add(point[0], point[1]);
    const element b = add(point[2], point[3]);
    const element c = subtract(point[0], point[1]);
    const element d = subtract(point[2], point[3]);
    point[0] = add(a, b);
    point[1] = subtract(a, b);
    point[2] = add(c, d);
    point[3] = subtract(c, d);
}

static void swap_if(uint32_t bit, element a[4], element b[4]) {
    const uint32_t mask = ct_mask_nonzero(bit);
    for (int i = 0; i < 4; ++i) {
        UNROLLED for (int j = 0; j < 4; ++j) {
            const uint32_t difference = mask & (a[i].word[j] ^ b[i].word[j]);
            a[i].word[j] ^= difference;
            b[i].word[j] ^= difference;
        }
    }
}

/* v = 2v and w = v + w. The constants are negated, so that only the first is negative. */
static void double_and_add(element v[4], element w[4], const element difference[3]) {
    static const uint32_t k1[4] = {833, 2499, 1617, 561};
    static const uint32_t k2[4] = {114, 57, 66, 418};
    hadamard(v);
    hadamard(w);
    UNROLLED for (int i = 0; i < 4; ++i) {
        const element e = scale(i == 0 ? negate(v[i]) : v[i], k1[i]);
        w[i] = multiply(e, w[i]);
        v[i] = multiply(e, v[i]);
    }
    hadamard(v);
    hadamard(w);
    UNROLLED for (int i = 0; i < 4; ++i) {
        v[i] = scale(square(v[i]), k2[i]);
        w[i] = i == 0 ? square(w[i]) : multiply(square(w[i]), difference[i - 1]);
    }
    v[0] = negate(v[0]);
}

static void wrap(uint8_t bytes[KUMMER_POINT_BYTES], const element point[4]) {
    const element zt = times(point[2], point[3]);
    const element r = times(point[0], invert(times(point[1], zt)));
    element wrapped[3] = {zt, times(point[1], point[3]), times(point[1], point[2])};
    for (int i = 0; i < 3; ++i) {
        wrapped[i] = canonical(times(r, wrapped[i]));
    }
    memcpy(bytes, wrapped, sizeof wrapped);
    wipe(wrapped, sizeof wrapped);
}

bool kummer_ladder(uint8_t result[KUMMER_POINT_BYTES], const uint8_t scalar[KUMMER_SCALAR_BYTES],
                   const uint8_t point[KUMMER_POINT_BYTES]) {
    element wrapped[3];
    memcpy(wrapped, point, sizeof wrapped);
    element v[4] = {negate((element){{11}}), {{22}}, {{19}}, {{3}}};
    element w[4] = {times(times(wrapped[0], wrapped[1]), wrapped[2]), times(wrapped[1], wrapped[2]),
                    times(wrapped[0], wrapped[2]), times(wrapped[0], wrapped[1])};
    if (!is_on_surface(w)) {
        return false;
    }

    REGION_BEGIN(REGION_LADDER);
    uint32_t swapped = 0;
    for (int i = 8 * KUMMER_SCALAR_BYTES - 1; i >= 0; --i) {
        const uint32_t bit = scalar[i / 8] >> i % 8 & 1;
        swap_if(bit ^ swapped, v, w);
        swapped = bit;
        double_and_add(v, w, wrapped);
    }
    swap_if(swapped, v, w);
    REGION_END(REGION_LADDER);

    wrap(result, v);
    wipe(v, sizeof v);
    wipe(w, sizeof w);
    return true;
}
