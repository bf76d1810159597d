/* Vectors and tensors with one value in each lane. The file that includes this has already defined, for its width:
 *
 *     LANES, and the type `wide`, which has C's arithmetic
 *     wide splat(float)
 *     wide root(wide)
 *     wide if_above(wide a, wide b, wide then, wide otherwise)      in each lane, a > b ? then : otherwise
 *     wide larger(wide a, wide b)                                   in each lane, a > b ? a : b
 *     void load_rows(void *const rows[LANES], size_t offset, wide columns[8])
 *     void store_rows(void *const rows[LANES], size_t offset, const wide columns[8])
 *
 * A row is eight floats, `offset` bytes into each lane's own struct. */
#pragma once

#include "sim/physics/dynamics/solver.h"

/* Left to itself, the compiler passes these through memory. */
#define INLINE static inline __attribute__((always_inline))
#define unrolled_for _Pragma("GCC unroll 4") for

typedef struct {
    wide x, y, z;
} wide3;

/* As itg_response. */
typedef struct {
    wide xx, yy, zz, xy, xz, yz;
    wide inverse_mass, inverse_mass_z;
} wide_response;

INLINE wide smaller(wide a, wide b) {
    return -larger(-a, -b);
}
INLINE wide3 vector_at(const wide *columns) {
    return (wide3){columns[0], columns[1], columns[2]};
}
INLINE wide3 add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}
INLINE wide3 sub(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}
INLINE wide3 scale(wide3 a, wide s) {
    return (wide3){a.x * s, a.y * s, a.z * s};
}
INLINE wide dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
INLINE wide3 cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The change of velocity that an impulse makes. */
INLINE wide3 linear_response(const wide_response *r, wide3 v) {
    return (wide3){r->inverse_mass * v.x, r->inverse_mass * v.y, r->inverse_mass_z * v.z};
}

/* The change of spin that an angular impulse makes. */
INLINE wide3 angular_response(const wide_response *r, wide3 v) {
    return (wide3){r->xx * v.x + r->xy * v.y + r->xz * v.z, r->xy * v.x + r->yy * v.y + r->yz * v.z,
                   r->xz * v.x + r->yz * v.y + r->zz * v.z};
}

/* One over `give`, or zero unless that is above `least`. */
INLINE wide mass_of(wide give, wide least) {
    return if_above(give, least, 1.0f / larger(give, splat(FLT_MIN)), splat(0));
}
