/* What GJK and EPA share. Both search the difference of two cores, the set of all (point of a) - (point of b), which
 * holds the origin exactly when the cores overlap. */
#pragma once

#include "core/geometry/convex.h"

typedef struct {
    vec point; /* of the difference */
    vec on_a;  /* the point of a that made it */
} itg_simplex_vertex;

typedef struct {
    itg_simplex_vertex vertices[4];
    int count;
    double weights[4]; /* of the vertices in `nearest` */
    vec nearest;       /* its point nearest the origin */
} itg_simplex;

static inline itg_simplex_vertex itg_difference_support(const itg_convex *a, const itg_convex *b, vec direction) {
    vec on_a = itg_convex_support(a, direction);
    return (itg_simplex_vertex){vec_sub(on_a, itg_convex_support(b, vec_negate(direction))), on_a};
}

/* Finds `nearest` and keeps only the vertices that it needs: four if the origin is inside. */
void itg_simplex_reduce(itg_simplex *simplex);
/* The point of a that goes with `nearest`. */
vec itg_simplex_witness(const itg_simplex *simplex);

/* EPA: the gap between the cores, from a simplex that is within `tolerance` of the origin. */
itg_clearance itg_expand_simplex(const itg_convex *a, const itg_convex *b, const itg_simplex *simplex,
                                 double tolerance);
