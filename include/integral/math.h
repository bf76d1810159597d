/* Vectors, rotations and transforms that give the same bits on every machine.
 * Metres; Y is up; right-handed. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define ITG_PI 3.14159265358979323846

typedef struct {
    float x, y;
} itg_vec2;

typedef struct {
    float x, y, z;
} itg_vec3;

typedef struct {
    float x, y, z, w;
} itg_quat;

/* sRGB from 0 to 1, with straight alpha. */
typedef struct {
    float r, g, b, a;
} itg_color;

typedef struct {
    float x, y, width, height;
} itg_rect;

typedef struct {
    itg_vec3 min, max;
} itg_aabb;

/* Scales, then rotates, then moves. */
typedef struct {
    itg_vec3 position;
    itg_quat rotation;
    itg_vec3 scale;
} itg_transform;

/* Where the three axes and the origin land. Unlike itg_transform, it can hold shear. */
typedef struct {
    itg_vec3 x, y, z, origin;
} itg_affine;

#define ITG_QUAT_IDENTITY ((itg_quat){0, 0, 0, 1})
#define ITG_TRANSFORM_IDENTITY ((itg_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define ITG_AFFINE_IDENTITY ((itg_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})
#define ITG_WHITE ((itg_color){1, 1, 1, 1})

/* Stand-ins for the host's functions, whose last bits differ between machines. Angles are in radians.
 * sqrt, floor, fmod and the like are exact everywhere, so use the host's. */
double itg_sin(double x);
double itg_cos(double x);
double itg_tan(double x);
double itg_asin(double x);
double itg_acos(double x);
double itg_atan2(double y, double x);
double itg_exp(double x);
double itg_ln(double x);
double itg_pow(double x, double y);

/* (cos, sin) of an angle in degrees; exact at multiples of 90. */
itg_vec2 itg_direction(double degrees);

static inline double itg_radians(double degrees) {
    return degrees * (ITG_PI / 180);
}
static inline double itg_degrees(double radians) {
    return radians * (180 / ITG_PI);
}

static inline int itg_mini(int a, int b) {
    return a < b ? a : b;
}
static inline int itg_maxi(int a, int b) {
    return a > b ? a : b;
}
static inline float itg_min(float a, float b) {
    return a < b ? a : b;
}
static inline float itg_max(float a, float b) {
    return a > b ? a : b;
}
static inline float itg_clamp(float x, float low, float high) {
    return itg_min(itg_max(x, low), high);
}
static inline float itg_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline itg_vec2 itg_v2(float x, float y) {
    return (itg_vec2){x, y};
}
static inline itg_vec2 itg_add2(itg_vec2 a, itg_vec2 b) {
    return itg_v2(a.x + b.x, a.y + b.y);
}
static inline itg_vec2 itg_sub2(itg_vec2 a, itg_vec2 b) {
    return itg_v2(a.x - b.x, a.y - b.y);
}
static inline itg_vec2 itg_scale2(itg_vec2 a, float s) {
    return itg_v2(a.x * s, a.y * s);
}
static inline float itg_dot2(itg_vec2 a, itg_vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline float itg_cross2(itg_vec2 a, itg_vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline float itg_length2(itg_vec2 a) {
    return sqrtf(itg_dot2(a, a));
}

static inline itg_vec3 itg_v3(float x, float y, float z) {
    return (itg_vec3){x, y, z};
}
static inline itg_vec2 itg_xy(itg_vec3 a) {
    return itg_v2(a.x, a.y);
}
static inline itg_vec3 itg_add(itg_vec3 a, itg_vec3 b) {
    return itg_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline itg_vec3 itg_sub(itg_vec3 a, itg_vec3 b) {
    return itg_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline itg_vec3 itg_mul(itg_vec3 a, itg_vec3 b) {
    return itg_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline itg_vec3 itg_scale(itg_vec3 a, float s) {
    return itg_v3(a.x * s, a.y * s, a.z * s);
}
static inline itg_vec3 itg_negate(itg_vec3 a) {
    return itg_v3(-a.x, -a.y, -a.z);
}
static inline itg_vec3 itg_abs(itg_vec3 a) {
    return itg_v3(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}
static inline float itg_dot(itg_vec3 a, itg_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float itg_length(itg_vec3 a) {
    return sqrtf(itg_dot(a, a));
}
static inline bool itg_vec3_equal(itg_vec3 a, itg_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline bool itg_vec3_finite(itg_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

/* a + b * s */
static inline itg_vec3 itg_add_scaled(itg_vec3 a, itg_vec3 b, float s) {
    return itg_add(a, itg_scale(b, s));
}
static inline itg_vec3 itg_mix(itg_vec3 a, itg_vec3 b, float t) {
    return itg_add_scaled(a, itg_sub(b, a), t);
}
static inline itg_vec3 itg_lower(itg_vec3 a, itg_vec3 b) {
    return itg_v3(itg_min(a.x, b.x), itg_min(a.y, b.y), itg_min(a.z, b.z));
}
static inline itg_vec3 itg_upper(itg_vec3 a, itg_vec3 b) {
    return itg_v3(itg_max(a.x, b.x), itg_max(a.y, b.y), itg_max(a.z, b.z));
}
static inline itg_vec3 itg_cross(itg_vec3 a, itg_vec3 b) {
    return itg_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Zero stays zero. */
static inline itg_vec3 itg_normalize(itg_vec3 a) {
    float length = itg_length(a);
    return length > 0 ? itg_v3(a.x / length, a.y / length, a.z / length) : itg_v3(0, 0, 0);
}

static inline itg_quat itg_quat_inverse(itg_quat q) {
    return (itg_quat){-q.x, -q.y, -q.z, q.w};
}

/* Turns by b, then by a. */
static inline itg_quat itg_quat_mul(itg_quat a, itg_quat b) {
    return (itg_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

static inline itg_vec3 itg_rotate(itg_quat q, itg_vec3 v) {
    itg_vec3 axis = {q.x, q.y, q.z};
    itg_vec3 twice = itg_scale(itg_cross(axis, v), 2);
    return itg_add(itg_add_scaled(v, twice, q.w), itg_cross(axis, twice));
}

/* Zero becomes the identity. */
itg_quat itg_quat_normalize(itg_quat q);
itg_quat itg_quat_from_axis(itg_vec3 axis, double degrees);
/* The turn about Z, in degrees from -180 to 180. */
float itg_quat_angle(itg_quat q);
/* By the shorter way, at constant speed. */
itg_quat itg_slerp(itg_quat a, itg_quat b, float t);

static inline itg_affine itg_affine_from(itg_transform t) {
    itg_quat q = t.rotation;
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (itg_affine){
        itg_scale(itg_v3(1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)), t.scale.x),
        itg_scale(itg_v3(2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)), t.scale.y),
        itg_scale(itg_v3(2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)), t.scale.z),
        t.position,
    };
}

static inline itg_vec3 itg_affine_vector(const itg_affine *m, itg_vec3 v) {
    return itg_add_scaled(itg_add_scaled(itg_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline itg_vec3 itg_affine_point(const itg_affine *m, itg_vec3 p) {
    return itg_add(itg_affine_vector(m, p), m->origin);
}

/* Applies b, then a. */
static inline itg_affine itg_affine_mul(const itg_affine *a, const itg_affine *b) {
    return (itg_affine){itg_affine_vector(a, b->x), itg_affine_vector(a, b->y), itg_affine_vector(a, b->z),
                        itg_affine_point(a, b->origin)};
}

/* False, leaving the identity in `inverse`, when `m` flattens space. */
bool itg_affine_invert(const itg_affine *m, itg_affine *inverse);
/* Drops any shear. A mirror image comes out as a negative scale along X. */
itg_transform itg_affine_decompose(const itg_affine *m);

#define ITG_AABB_EMPTY ((itg_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline itg_aabb itg_aabb_union(itg_aabb a, itg_aabb b) {
    return (itg_aabb){itg_lower(a.min, b.min), itg_upper(a.max, b.max)};
}
static inline itg_aabb itg_aabb_include(itg_aabb a, itg_vec3 point) {
    return itg_aabb_union(a, (itg_aabb){point, point});
}

static inline itg_aabb itg_aabb_grow(itg_aabb a, float margin) {
    itg_vec3 by = {margin, margin, margin};
    return (itg_aabb){itg_sub(a.min, by), itg_add(a.max, by)};
}

static inline itg_aabb itg_aabb_around(itg_vec3 point, float reach) {
    return itg_aabb_grow((itg_aabb){point, point}, reach);
}

static inline itg_aabb itg_aabb_shift(itg_aabb a, itg_vec3 by) {
    return (itg_aabb){itg_add(a.min, by), itg_add(a.max, by)};
}

/* What it covers of the XY plane. */
static inline itg_rect itg_aabb_rect(itg_aabb a) {
    return (itg_rect){a.min.x, a.min.y, a.max.x - a.min.x, a.max.y - a.min.y};
}

/* Touching counts. */
static inline bool itg_aabb_overlap(itg_aabb a, itg_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

/* The bounds of the transformed box, which must not be empty. */
itg_aabb itg_aabb_transform(const itg_affine *m, itg_aabb box);
