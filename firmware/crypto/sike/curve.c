#include "curve.h"

#include "crypto/common/constant_time.h"

static void butterfly(fp2* sum, fp2* difference, const fp2* a, const fp2* b) {
    fp2_add(sum, a, b);
    fp2_sub(difference, a, b);
}

void curve_of_basis(curve* result, const fp2 basis[3]) {
    /* A = (1 - xP xQ - xR (xP + xQ))² / (4 xP xQ xR) - (xP + xQ + xR) */
    fp2 a, sum, product, term;
    fp2_add(&sum, &basis[0], &basis[1]);
    fp2_mul(&product, &basis[0], &basis[1]);
    fp2_mul(&term, &sum, &basis[2]);
    fp2_add(&a, &term, &product);
    fp2_sub(&a, &a, &fp2_one);
    fp2_square(&a, &a);
    fp2_add(&sum, &sum, &basis[2]);

    /* With C = 4 xP xQ xR, (A + 2) / 4 is (A C + 2 C) / (4 C). */
    fp2_mul(&product, &product, &basis[2]);
    fp2_double(&product, &product);
    fp2_double(&product, &product);
    fp2_mul(&term, &sum, &product);
    fp2_sub(&a, &a, &term);
    fp2_double(&product, &product);
    fp2_add(&a, &a, &product);
    fp2_double(&product, &product);
    fp2_invert(&product, &product);
    fp2_mul(&result->u, &a, &product);
    result->w = fp2_one;
    fp2_sub(&result->v, &result->u, &result->w);
}

void curve_j_invariant(fp2* j, const curve* e) {
    /* 256 (B² - 3C²)³ / (C⁴ (B² - 4C²)), where (B : C) = (4u - 2w : w). */
    fp2 b, c, top, bottom;
    fp2_double(&b, &e->u);
    fp2_sub(&b, &b, &e->w);
    fp2_double(&b, &b);
    fp2_square(&b, &b);
    fp2_square(&c, &e->w);
    fp2_double(&top, &c);
    fp2_sub(&top, &b, &top);
    fp2_sub(&top, &top, &c);
    fp2_sub(&bottom, &top, &c);
    fp2_square(&c, &c);
    fp2_mul(&bottom, &bottom, &c);
    fp2_invert(&bottom, &bottom);

    fp2_square(j, &top);
    fp2_mul(j, j, &top);
    fp2_mul(j, j, &bottom);
    for (int i = 0; i < 8; ++i) {
        fp2_double(j, j);
    }
}

/* From the point's X + Z and X - Z, which it overwrites. A null `w` stands for 1. */
static void double_from(point* p, fp2* s, fp2* d, const fp2* u, const fp2* w) {
    fp2 t;
    fp2_square(s, s);
    fp2_square(d, d);
    fp2_sub(&t, s, d);
    if (w != NULL) {
        fp2_mul(d, d, w);
    }
    fp2_mul(&p->x, s, d);
    fp2_mul(&p->z, u, &t);
    fp2_add(&p->z, &p->z, d);
    fp2_mul(&p->z, &p->z, &t);
}

void point_double(point* p, const curve* e) {
    fp2 s, d;
    butterfly(&s, &d, &p->x, &p->z);
    double_from(p, &s, &d, &e->u, &e->w);
}

void point_quadruple(point* p, const curve* e) {
    point_double(p, e);
    point_double(p, e);
}

void point_triple(point* p, const curve* e) {
    fp2 s, d, f, g, h, k;
    butterfly(&s, &d, &p->x, &p->z);
    butterfly(&p->x, &p->z, &s, &d);
    fp2_square(&s, &s);
    fp2_square(&d, &d);
    fp2_square(&k, &p->x);
    fp2_sub(&k, &k, &s);
    fp2_sub(&k, &k, &d);
    fp2_mul(&f, &e->u, &s);
    fp2_mul(&g, &e->v, &d);
    fp2_mul(&s, &s, &f);
    fp2_mul(&d, &d, &g);
    fp2_sub(&h, &d, &s);
    fp2_sub(&f, &f, &g);
    fp2_mul(&k, &k, &f);

    butterfly(&s, &d, &h, &k);
    fp2_square(&s, &s);
    fp2_square(&d, &d);
    fp2_mul(&p->x, &p->x, &s);
    fp2_mul(&p->z, &p->z, &d);
}

/* sum * (X - Z) plus and minus difference * (X + Z). Differential additions and isogenies share it.
 */
static void cross_terms(point* result, const point* p, const fp2* sum, const fp2* difference) {
    fp2 s, d;
    butterfly(&s, &d, &p->x, &p->z);
    fp2_mul(&s, &s, difference);
    fp2_mul(&d, &d, sum);
    butterfly(&result->x, &result->z, &d, &s);
}

static void square_both(point* p) {
    fp2_square(&p->x, &p->x);
    fp2_square(&p->z, &p->z);
}

static void swap_if(uint32_t bit, point* a, point* b) {
    const uint32_t mask = ct_mask_nonzero(bit);
    fp2_swap_if(mask, &a->x, &b->x);
    fp2_swap_if(mask, &a->z, &b->z);
}

void point_ladder(point* result, const fp2 basis[3], const uint8_t* scalar, unsigned bits,
                  const curve* e) {
    point power = {basis[1], fp2_one};
    point other = {basis[2], fp2_one};
    *result = (point){basis[0], fp2_one};

    uint32_t swapped = 0;
    for (unsigned i = 0; i < bits; ++i) {
        const uint32_t bit = scalar[i / 8] >> i % 8 & 1;
        swap_if(bit ^ swapped, result, &other);
        swapped = bit;

        fp2 s, d;
        butterfly(&s, &d, &power.x, &power.z);
        cross_terms(&other, &other, &s, &d);
        square_both(&other);
        fp2_mul(&other.x, &other.x, &result->z);
        fp2_mul(&other.z, &other.z, &result->x);
        double_from(&power, &s, &d, &e->u, NULL);
    }
    swap_if(swapped, result, &other);
    wipe(&other, sizeof other);
}

void isogeny2(isogeny* result, curve* image, const point* kernel) {
    butterfly(&result->sum, &result->difference, &kernel->x, &kernel->z);
    fp2_square(&image->u, &kernel->x);
    fp2_square(&image->w, &kernel->z);
    fp2_sub(&image->u, &image->w, &image->u);
}

void isogeny2_map(point* p, const isogeny* map) {
    point factors;
    cross_terms(&factors, p, &map->sum, &map->difference);
    fp2_mul(&p->x, &p->x, &factors.x);
    fp2_mul(&p->z, &p->z, &factors.z);
}

/* g * (2 (s + f) + d). The two halves of a 3-isogeny's curve mirror each other. */
static void coefficient3(fp2* result, const fp2* s, const fp2* d, const fp2* f, const fp2* g) {
    fp2_add(result, s, f);
    fp2_double(result, result);
    fp2_add(result, result, d);
    fp2_mul(result, result, g);
}

void isogeny3(isogeny* result, curve* image, const point* kernel) {
    fp2 s, d, f, g;
    butterfly(&result->sum, &result->difference, &kernel->x, &kernel->z);
    fp2_square(&s, &result->sum);
    fp2_square(&d, &result->difference);
    fp2_double(&g, &kernel->x);
    fp2_square(&g, &g);
    fp2_sub(&f, &g, &d);
    fp2_sub(&g, &g, &s);
    coefficient3(&image->u, &s, &d, &f, &g);
    coefficient3(&image->v, &d, &s, &g, &f);
    fp2_sub(&image->w, &image->u, &image->v);
}

void isogeny3_map(point* p, const isogeny* map) {
    point factors;
    cross_terms(&factors, p, &map->sum, &map->difference);
    square_both(&factors);
    fp2_mul(&p->x, &p->x, &factors.x);
    fp2_mul(&p->z, &p->z, &factors.z);
}

void isogeny4(isogeny* result, curve* image, const point* kernel) {
    butterfly(&result->sum, &result->difference, &kernel->x, &kernel->z);
    point squares = *kernel;
    square_both(&squares);
    fp2_double(&squares.x, &squares.x);
    fp2_double(&squares.z, &squares.z);
    fp2_double(&result->scale, &squares.z);
    fp2_square(&image->u, &squares.x);
    fp2_square(&image->w, &squares.z);
}

void isogeny4_map(point* p, const isogeny* map) {
    fp2 s, d, t;
    butterfly(&s, &d, &p->x, &p->z);
    fp2_mul(&t, &s, &d);
    fp2_mul(&t, &t, &map->scale);
    cross_terms(p, p, &map->sum, &map->difference);
    square_both(p);
    fp2_add(&s, &p->x, &t);
    fp2_sub(&d, &p->z, &t);
    fp2_mul(&p->x, &p->x, &s);
    fp2_mul(&p->z, &p->z, &d);
}
