/* Four floats at once. Every operation is plain IEEE arithmetic lane by lane, so the bits are the same with vector
 * instructions and without them. */
#pragma once

#include "integral/math.h"

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float itg_lanes __attribute__((vector_size(16)));
/* What comparing lanes gives: all ones where true. */
typedef int32_t itg_lane_flags __attribute__((vector_size(16)));

static inline itg_lanes itg_lanes_all(float x) {
    return (itg_lanes){x, x, x, x};
}

/* The fourth lane is zero. */
static inline itg_lanes itg_lanes_from(itg_vec3 v) {
    return (itg_lanes){v.x, v.y, v.z, 0};
}

/* From four floats, however they are aligned. */
static inline itg_lanes itg_lanes_load(const void *floats) {
    itg_lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static inline itg_vec3 itg_lanes_vec3(itg_lanes a) {
    return itg_v3(a[0], a[1], a[2]);
}

static inline itg_lanes itg_lanes_choose(itg_lane_flags flags, itg_lanes yes, itg_lanes no) {
    return (itg_lanes)(((itg_lane_flags)yes & flags) | ((itg_lane_flags)no & ~flags));
}

static inline itg_lanes itg_lanes_abs(itg_lanes a) {
    return (itg_lanes)((itg_lane_flags)a & INT32_MAX);
}

/* `a`, negated in the lanes where the sign of `sign` is negative. */
static inline itg_lanes itg_lanes_times_sign(itg_lanes a, itg_lanes sign) {
    return (itg_lanes)((itg_lane_flags)a ^ ((itg_lane_flags)sign & INT32_MIN));
}

/* Both give `b` if either is NaN. */
static inline itg_lanes itg_lanes_min(itg_lanes a, itg_lanes b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return itg_lanes_choose(a < b, a, b);
#endif
}

static inline itg_lanes itg_lanes_max(itg_lanes a, itg_lanes b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return itg_lanes_choose(a > b, a, b);
#endif
}

static inline itg_lanes itg_lanes_clamp(itg_lanes a, itg_lanes low, itg_lanes high) {
    return itg_lanes_min(itg_lanes_max(a, low), high);
}

static inline itg_lanes itg_lanes_sqrt(itg_lanes a) {
#ifdef __SSE2__
    return _mm_sqrt_ps(a);
#else
    return (itg_lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

/* Bit i is set if lane i is true. */
static inline unsigned itg_lanes_bits(itg_lane_flags flags) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((itg_lanes)flags);
#else
    return (unsigned)((flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8));
#endif
}

/* Clears the lowest set bit and returns its number. */
static inline int itg_take_bit(unsigned *bits) {
    int lowest = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

#define itg_lanes_shuffle(a, i, j, k, l) __builtin_shufflevector(a, a, i, j, k, l)

static inline float itg_lanes_least(itg_lanes a) {
    a = itg_lanes_min(a, itg_lanes_shuffle(a, 2, 3, 0, 1));
    return itg_lanes_min(a, itg_lanes_shuffle(a, 1, 0, 3, 2))[0];
}

static inline float itg_lanes_greatest(itg_lanes a) {
    a = itg_lanes_max(a, itg_lanes_shuffle(a, 2, 3, 0, 1));
    return itg_lanes_max(a, itg_lanes_shuffle(a, 1, 0, 3, 2))[0];
}
