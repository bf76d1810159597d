/* Vectors of doubles, private to this folder. Floats go in and come out, but a small shape against a huge one needs
 * more digits on the way. */
#pragma once

#include "integral/math.h"

typedef struct {
    double x, y, z;
} vec;

static inline vec vec_from(itg_vec3 a) {
    return (vec){a.x, a.y, a.z};
}
static inline itg_vec3 vec_rounded(vec a) {
    return itg_v3((float)a.x, (float)a.y, (float)a.z);
}
static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vec vec_sub(vec a, vec b) {
    return (vec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline vec vec_between(itg_vec3 from, itg_vec3 to) {
    return vec_sub(vec_from(to), vec_from(from));
}
static inline vec vec_scale(vec a, double s) {
    return (vec){a.x * s, a.y * s, a.z * s};
}
static inline vec vec_negate(vec a) {
    return (vec){-a.x, -a.y, -a.z};
}
static inline vec vec_add_scaled(vec a, vec b, double s) {
    return vec_add(a, vec_scale(b, s));
}
static inline double vec_dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double vec_square(vec a) {
    return vec_dot(a, a);
}
static inline double vec_length(vec a) {
    return sqrt(vec_square(a));
}
static inline vec vec_cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static inline vec vec_unit(vec a) {
    double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

/* Some unit vector at right angles to `a`, pointing upward if it can. */
static inline vec vec_perpendicular(vec a) {
    vec hint = a.y * a.y < 0.9 * vec_square(a) ? (vec){0, 1, 0} : (vec){1, 0, 0};
    return vec_unit(vec_cross(a, vec_cross(hint, a)));
}

/* By the right hand, and as long as twice the triangle's area. */
static inline vec vec_area(vec a, vec b, vec c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

/* Rounds a unit vector, dropping the dust that arithmetic leaves, so that a level floor's normal is exactly up. */
static inline itg_vec3 vec_rounded_normal(vec a) {
    const double dust = 1e-8;
    return vec_rounded((vec){fabs(a.x) < dust ? 0 : a.x, fabs(a.y) < dust ? 0 : a.y, fabs(a.z) < dust ? 0 : a.z});
}

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}
static inline double greater(double a, double b) {
    return a > b ? a : b;
}
static inline double clamped(double x, double low, double high) {
    return lesser(greater(x, low), high);
}

/* A linear map, by where the three axes land. */
typedef struct {
    vec x, y, z;
} basis;

static inline basis basis_from(const itg_affine *m) {
    return (basis){vec_from(m->x), vec_from(m->y), vec_from(m->z)};
}
static inline vec basis_apply(const basis *m, vec v) {
    return vec_add_scaled(vec_add_scaled(vec_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}
/* Applies the transpose. */
static inline vec basis_project(const basis *m, vec v) {
    return (vec){vec_dot(m->x, v), vec_dot(m->y, v), vec_dot(m->z, v)};
}
static inline double basis_determinant(const basis *m) {
    return vec_dot(m->x, vec_cross(m->y, m->z));
}

/* The map that takes a triangle's vec_area to that of its image. */
static inline basis basis_cofactors(const basis *m) {
    return (basis){vec_cross(m->y, m->z), vec_cross(m->z, m->x), vec_cross(m->x, m->y)};
}

/* The inverse's transpose: basis_project with it undoes `m`, and basis_apply carries normals. False if `m` flattens
 * space. */
static inline bool basis_dual(const basis *m, basis *dual) {
    double determinant = basis_determinant(m);
    double squares = vec_square(m->x) * vec_square(m->y) * vec_square(m->z);
    if (!(determinant * determinant > 1e-12 * squares))
        return false;

    basis cofactors = basis_cofactors(m);
    double scale = 1 / determinant;
    *dual = (basis){vec_scale(cofactors.x, scale), vec_scale(cofactors.y, scale), vec_scale(cofactors.z, scale)};
    return true;
}
