/* Points and isogenies of Montgomery curves y² = x³ + A x² + x, by x alone. All work in place. */
#pragma once

#include "field.h"

typedef struct {
    fp2 x, z;
} point;

/* (u : w) = (A + 2 : 4). Tripling needs v = u - w, which only 3-isogenies keep up. */
typedef struct {
    fp2 u, v, w;
} curve;

/* What mapping a point needs to know of the kernel. */
typedef struct {
    fp2 sum, difference, scale;
} isogeny;

/* With w = 1, from x(P), x(Q) and x(Q - P). */
void curve_of_basis(curve* result, const fp2 basis[3]);
void curve_j_invariant(fp2* j, const curve* e);

void point_double(point* p, const curve* e);
void point_quadruple(point* p, const curve* e);
void point_triple(point* p, const curve* e);

/* P + [scalar]Q, on a curve with w = 1. */
void point_ladder(point* result, const fp2 basis[3], const uint8_t* scalar, unsigned bits,
                  const curve* e);

/* Each gives the isogeny whose kernel this point generates, and the curve that it leads to. */
void isogeny2(isogeny* result, curve* image, const point* kernel);
void isogeny3(isogeny* result, curve* image, const point* kernel);
void isogeny4(isogeny* result, curve* image, const point* kernel);

void isogeny2_map(point* p, const isogeny* map);
void isogeny3_map(point* p, const isogeny* map);
void isogeny4_map(point* p, const isogeny* map);
