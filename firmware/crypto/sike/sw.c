#include "backend.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"
#include "curve.h"

enum { BASIS_POINTS = 3, QUEUE_POINTS = 16 };

typedef struct {
    unsigned isogenies;
    unsigned scalar_bits;
    unsigned multiply_cost, map_cost; /* In products of F_p. */
    void (*multiply)(point*, const curve*);
    void (*isogeny)(isogeny*, curve*, const point*);
    void (*map)(point*, const isogeny*);
} degree;

static const degree degrees[] = {
    [SIDE_2] = {SIKE_E2 / 2, SIKE_E2, 32, 22, point_quadruple, isogeny4, isogeny4_map},
    [SIDE_3] = {SIKE_E3, SIKE_BITS3, 31, 16, point_triple, isogeny3, isogeny3_map},
};

/* With n isogenies to go from a point, a copy of it is multiplied splits[side][n] times. */
static uint8_t splits[2][SIKE_E3 + 1];
_Static_assert(SIKE_E2 / 2 <= SIKE_E3, "side 3 has the longer walk");

static struct {
    curve e;
    isogeny step;
    point queue[QUEUE_POINTS];
} walk;

/* The best split grows with n, and the cost is convex in it. */
static void find_strategy(uint8_t* split, const degree* side) {
    uint32_t cost[SIKE_E3 + 1] = {0};
    for (unsigned n = 2, m = 1; n <= side->isogenies; ++n) {
        cost[n] = UINT32_MAX;
        for (; m < n; ++m) {
            const uint32_t tried =
                cost[n - m] + cost[m] + m * side->multiply_cost + (n - m) * side->map_cost;
            if (tried > cost[n]) {
                break;
            }
            cost[n] = tried;
        }
        split[n] = (uint8_t)--m;
    }
}

void sike_begin(void) {
    field_init();
    find_strategy(splits[SIDE_2], &degrees[SIDE_2]);
    find_strategy(splits[SIDE_3], &degrees[SIDE_3]);
}

bool sike_end(void) {
    wipe(&walk, sizeof walk);
    return true;
}

void sike_shake256(void* output, size_t output_size, const void* message, size_t size) {
    shake256(output, output_size, message, size);
}

/* Walks `isogenies` steps from the point in `slot`, and maps all points below it. */
static void solve(sike_side side, unsigned slot, unsigned isogenies) {  // NOLINT(misc-no-recursion)
    const degree* steps = &degrees[side];
    for (; isogenies > 1; isogenies = splits[side][isogenies]) {
        walk.queue[slot + 1] = walk.queue[slot];
        for (unsigned i = 0; i < splits[side][isogenies]; ++i) {
            steps->multiply(&walk.queue[slot + 1], &walk.e);
        }
        solve(side, slot + 1, isogenies - splits[side][isogenies]);
    }
    steps->isogeny(&walk.step, &walk.e, &walk.queue[slot]);
    for (unsigned i = 0; i < slot; ++i) {
        steps->map(&walk.queue[i], &walk.step);
    }
}

static void double_to_order_two(point* p) {
    for (int i = 1; i < SIKE_E2; ++i) {
        point_double(p, &walk.e);
    }
}

static void walk_from(sike_side side, const fp2 basis[BASIS_POINTS], const uint8_t* scalar,
                      unsigned carried) {
    point_ladder(&walk.queue[carried], basis, scalar, degrees[side].scalar_bits, &walk.e);
    if (side == SIDE_2 && SIKE_E2 % 2 != 0) {
        point* kernel = &walk.queue[carried + 1];
        *kernel = walk.queue[carried];
        double_to_order_two(kernel);
        isogeny2(&walk.step, &walk.e, kernel);
        for (unsigned i = 0; i <= carried; ++i) {
            isogeny2_map(&walk.queue[i], &walk.step);
        }
    }
    solve(side, carried, degrees[side].isogenies);
}

static bool decode_basis(fp2 basis[BASIS_POINTS], const uint8_t* bytes) {
    bool in_range = true;
    for (int i = 0; i < BASIS_POINTS; ++i) {
        in_range &= fp2_decode(&basis[i], bytes + i * 2 * SIKE_ELEMENT_BYTES);
    }
    return in_range;
}

void sike_public_key(sike_side side, uint8_t* key, const uint8_t* scalar) {
    fp2 basis[BASIS_POINTS];
    point* images = walk.queue;
    decode_basis(basis, sike_bases[side == SIDE_2 ? SIDE_3 : SIDE_2]);
    for (int i = 0; i < BASIS_POINTS; ++i) {
        images[i] = (point){basis[i], fp2_one};
    }
    walk.e = (curve){.v = fp2_one, .w = fp2_one}; /* A = 6. */
    fp2_double(&walk.e.u, &fp2_one);
    decode_basis(basis, sike_bases[side]);
    walk_from(side, basis, scalar, BASIS_POINTS);

    fp2 inverse;
    fp2_mul(&inverse, &images[0].z, &images[1].z);
    fp2_mul(&inverse, &inverse, &images[2].z);
    fp2_invert(&inverse, &inverse);
    for (int i = 0; i < BASIS_POINTS; ++i) {
        fp2* x = &images[i].x;
        fp2_mul(x, x, &images[(i + 1) % BASIS_POINTS].z);
        fp2_mul(x, x, &images[(i + 2) % BASIS_POINTS].z);
        fp2_mul(x, x, &inverse);
        fp2_encode(key + i * 2 * SIKE_ELEMENT_BYTES, x);
    }
}

void sike_shared_secret(sike_side side, uint8_t* j, const uint8_t* scalar, const uint8_t* key) {
    fp2 basis[BASIS_POINTS];
    decode_basis(basis, key);
    curve_of_basis(&walk.e, basis);
    walk_from(side, basis, scalar, 0);

    fp2 invariant;
    curve_j_invariant(&invariant, &walk.e);
    fp2_encode(j, &invariant);
    wipe(&invariant, sizeof invariant);
}

bool sike_key_is_sound(const uint8_t* key) {
    fp2 basis[BASIS_POINTS];
    if (!decode_basis(basis, key)) {
        return false;
    }
    /* A = -2 gives u = 0, and so does a coordinate of 0. A = 2 gives v = 0. */
    curve_of_basis(&walk.e, basis);
    if (fp2_is_zero(&walk.e.u) || fp2_is_zero(&walk.e.v)) {
        return false;
    }

    point p = {basis[0], fp2_one};
    point q = {basis[1], fp2_one};
    double_to_order_two(&p);
    double_to_order_two(&q);
    if (!fp2_is_zero(&q.x) || fp2_is_zero(&p.x) || fp2_is_zero(&p.z)) {
        return false;
    }
    point_double(&p, &walk.e);
    return fp2_is_zero(&p.z);
}
