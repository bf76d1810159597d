/* Small smooth functions, which give the same bits on every machine. */
#pragma once

#include "core/base/hash.h"
#include "integral/math.h"

/* Rises smoothly from 0 to 1 as `x` does, and is level beyond. */
static inline float itg_ease(float x) {
    x = itg_clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

/* Close to the sine of that many turns, and much cheaper. */
static inline float itg_wave(double turns) {
    float x = (float)(turns - floor(turns)) * 2 - 1;
    return 4 * x * (fabsf(x) - 1);
}

/* From -1 to 1. */
static inline float itg_random_signed(itg_random *random) {
    return itg_random_range(random, -1, 1);
}

/* Wanders between -1 and 1, taking a new course at each whole `x`. */
static inline float itg_noise(double x, uint64_t seed) {
    double whole = floor(fmax(fmin(x, 1e15), -1e15));
    uint64_t knot = (uint64_t)(int64_t)whole + (seed << 32);
    return itg_lerp(itg_random_signed(&(itg_random){knot}), itg_random_signed(&(itg_random){knot + 1}),
                    itg_ease((float)(x - whole)));
}

/* How far something gets that starts at one metre a second and loses speed at the rate `drag`. */
static inline float itg_coast(float drag, float seconds) {
    return drag > 1e-4f ? (float)(1 - itg_exp(-(double)drag * seconds)) / drag : seconds;
}

/* Turns a vector by a direction of unit length. */
static inline itg_vec2 itg_turn(itg_vec2 vector, itg_vec2 by) {
    return itg_v2(vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x);
}

static inline itg_color itg_mix_colors(itg_color a, itg_color b, float t) {
    return (itg_color){itg_lerp(a.r, b.r, t), itg_lerp(a.g, b.g, t), itg_lerp(a.b, b.b, t), itg_lerp(a.a, b.a, t)};
}

static inline itg_color itg_shaded(itg_color color, float light) {
    return (itg_color){color.r * light, color.g * light, color.b * light, color.a};
}
