/* An itg_affine with each column in lanes, for chains of transforms. It gives the bits that integral/math.h does. */
#pragma once

#include "core/geometry/lanes.h"

#include <string.h>

/* The fourth lane of each means nothing. */
typedef struct {
    itg_lanes x, y, z, origin;
} itg_wide_affine;

#define ITG_WIDE_IDENTITY ((itg_wide_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0}})

/* Both go by three whole rows of memory, since a load that straddles two recent stores stalls the processor. */
static inline itg_wide_affine itg_wide_affine_load(const itg_affine *m) {
    itg_lanes a, b, c;
    memcpy(&a, m, sizeof a);
    memcpy(&b, (const char *)m + sizeof a, sizeof b);
    memcpy(&c, (const char *)m + 2 * sizeof a, sizeof c);
    itg_lanes y = __builtin_shufflevector(a, b, 3, 3, 4, 5);
    return (itg_wide_affine){a, itg_lanes_shuffle(y, 0, 2, 3, 3), __builtin_shufflevector(b, c, 2, 3, 4, 4),
                             itg_lanes_shuffle(c, 1, 2, 3, 3)};
}

static inline void itg_wide_affine_store(itg_affine *to, itg_wide_affine m) {
    itg_lanes xy = __builtin_shufflevector(m.x, m.y, 2, 2, 4, 4),
              zo = __builtin_shufflevector(m.z, m.origin, 2, 2, 4, 4);
    itg_lanes a = __builtin_shufflevector(m.x, xy, 0, 1, 4, 6), b = __builtin_shufflevector(m.y, m.z, 1, 2, 4, 5);
    itg_lanes c = __builtin_shufflevector(zo, m.origin, 0, 2, 5, 6);
    memcpy(to, &a, sizeof a);
    memcpy((char *)to + sizeof a, &b, sizeof b);
    memcpy((char *)to + 2 * sizeof a, &c, sizeof c);
}

static inline itg_lanes itg_wide_affine_vector(const itg_wide_affine *m, itg_lanes v) {
    return m->x * itg_lanes_shuffle(v, 0, 0, 0, 0) + m->y * itg_lanes_shuffle(v, 1, 1, 1, 1) +
           m->z * itg_lanes_shuffle(v, 2, 2, 2, 2);
}

/* Applies b, then a. */
static inline itg_wide_affine itg_wide_affine_mul(itg_wide_affine a, itg_wide_affine b) {
    return (itg_wide_affine){itg_wide_affine_vector(&a, b.x), itg_wide_affine_vector(&a, b.y),
                             itg_wide_affine_vector(&a, b.z), itg_wide_affine_vector(&a, b.origin) + a.origin};
}

/* Each number of a rotation's matrix is twice a sum or a difference of two products, taken from one on the diagonal.
 * Adding -0 changes nothing, not even a zero's sign. */
static inline itg_wide_affine itg_wide_affine_from(const itg_transform *t) {
    itg_lanes position, q;
    memcpy(&position, t, sizeof position);
    memcpy(&q, &t->rotation, sizeof q);
    itg_lanes x = itg_lanes_shuffle(q, 1, 0, 0, 3) * itg_lanes_shuffle(q, 1, 1, 2, 3) +
                  itg_lanes_shuffle(q, 2, 3, 3, 3) * itg_lanes_shuffle(q, 2, 2, 1, 3) * (itg_lanes){1, 1, -1};
    itg_lanes y = itg_lanes_shuffle(q, 0, 0, 1, 3) * itg_lanes_shuffle(q, 1, 0, 2, 3) +
                  itg_lanes_shuffle(q, 3, 2, 3, 3) * itg_lanes_shuffle(q, 2, 2, 0, 3) * (itg_lanes){-1, 1, 1};
    itg_lanes z = itg_lanes_shuffle(q, 0, 1, 0, 3) * itg_lanes_shuffle(q, 2, 2, 0, 3) +
                  itg_lanes_shuffle(q, 3, 3, 1, 3) * itg_lanes_shuffle(q, 1, 0, 1, 3) * (itg_lanes){1, -1, 1};
    return (itg_wide_affine){(x * (itg_lanes){-2, 2, 2} + (itg_lanes){1, -0.0f, -0.0f}) * t->scale.x,
                             (y * (itg_lanes){2, -2, 2} + (itg_lanes){-0.0f, 1, -0.0f}) * t->scale.y,
                             (z * (itg_lanes){2, 2, -2} + (itg_lanes){-0.0f, -0.0f, 1}) * t->scale.z, position};
}
