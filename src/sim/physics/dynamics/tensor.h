/* Symmetric 3x3 matrices, for inertia, and rotations written as an axis times an angle in radians. */
#pragma once

#include "integral/math.h"

typedef struct {
    float xx, yy, zz, xy, xz, yz;
} itg_tensor;

static inline itg_vec3 itg_tensor_apply(const itg_tensor *t, itg_vec3 v) {
    return itg_v3(t->xx * v.x + t->xy * v.y + t->xz * v.z, t->xy * v.x + t->yy * v.y + t->yz * v.z,
                  t->xz * v.x + t->yz * v.y + t->zz * v.z);
}

/* a + b * s */
static inline itg_tensor itg_tensor_add_scaled(itg_tensor a, itg_tensor b, float s) {
    return (itg_tensor){a.xx + b.xx * s, a.yy + b.yy * s, a.zz + b.zz * s,
                        a.xy + b.xy * s, a.xz + b.xz * s, a.yz + b.yz * s};
}

static inline float itg_tensor_trace(const itg_tensor *t) {
    return t->xx + t->yy + t->zz;
}

/* The tensor of the same body after it has turned by `rotation`. */
itg_tensor itg_tensor_turned(const itg_tensor *t, itg_quat rotation);
/* Zero if it has none. */
itg_tensor itg_tensor_inverse(const itg_tensor *t);

/* `rotation`, and then a turn about the world's axes. */
itg_quat itg_quat_turned(itg_quat rotation, itg_vec3 turn);

/* `v`, shortened to `most` if it is longer. */
static inline itg_vec3 itg_limit_length(itg_vec3 v, float most) {
    float squared = itg_dot(v, v);
    return squared > most * most ? itg_scale(v, most / sqrtf(squared)) : v;
}

static inline bool itg_vec3_zero(itg_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}
