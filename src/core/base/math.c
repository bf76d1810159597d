#include "integral/math.h"

static __attribute__((noinline)) itg_quat rescaled(float x, float y, float z, float w, double length) {
    itg_quat q = {x, y, z, w};
    if (!(length > 0))
        return ITG_QUAT_IDENTITY;
    /* Leaving a unit rotation alone makes this idempotent, so a load and a save change no digit. */
    if (fabs(length - 1) < 2e-7)
        return q;
    return (itg_quat){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length), (float)(q.w / length)};
}

/* Nearly every rotation is of unit length already, which shows without a square root. */
static inline itg_quat unit_quat(float x, float y, float z, float w) {
    double square = (double)x * x + (double)y * y + (double)z * z + (double)w * w;
    return fabs(square - 1) < 3.9e-7 ? (itg_quat){x, y, z, w} : rescaled(x, y, z, w, sqrt(square));
}

itg_quat itg_quat_normalize(itg_quat q) {
    return unit_quat(q.x, q.y, q.z, q.w);
}

itg_quat itg_quat_from_axis(itg_vec3 axis, double degrees) {
    if (itg_dot(axis, axis) != 1)
        axis = itg_normalize(axis);
    itg_vec2 half = itg_direction(degrees / 2);
    /* Adding zero turns -0 into 0. */
    return unit_quat(axis.x * half.y + 0.0f, axis.y * half.y + 0.0f, axis.z * half.y + 0.0f, half.x);
}

float itg_quat_angle(itg_quat q) {
    double x = q.x, y = q.y, z = q.z, w = q.w;
    return (float)itg_degrees(itg_atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z));
}

itg_quat itg_slerp(itg_quat a, itg_quat b, float t) {
    double cosine = (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
    double of_a = 1 - t, of_b = t;
    if (fabs(cosine) < 0.9999) {
        double angle = itg_acos(fabs(cosine));
        of_a = itg_sin(of_a * angle);
        of_b = itg_sin(of_b * angle);
    }
    if (cosine < 0)
        of_b = -of_b;
    return itg_quat_normalize((itg_quat){(float)(a.x * of_a + b.x * of_b), (float)(a.y * of_a + b.y * of_b),
                                         (float)(a.z * of_a + b.z * of_b), (float)(a.w * of_a + b.w * of_b)});
}

bool itg_affine_invert(const itg_affine *m, itg_affine *inverse) {
    itg_vec3 a = itg_cross(m->y, m->z), b = itg_cross(m->z, m->x), c = itg_cross(m->x, m->y);
    float reciprocal = 1 / itg_dot(m->x, a);
    if (!isfinite(reciprocal)) {
        *inverse = ITG_AFFINE_IDENTITY;
        return false;
    }

    itg_affine result = {itg_scale(itg_v3(a.x, b.x, c.x), reciprocal), itg_scale(itg_v3(a.y, b.y, c.y), reciprocal),
                         itg_scale(itg_v3(a.z, b.z, c.z), reciprocal)};
    result.origin = itg_negate(itg_affine_vector(&result, m->origin));
    *inverse = result;
    return true;
}

/* Starts from the largest of the quaternion's parts, as the others would divide by almost nothing. */
static itg_quat quat_from_axes(itg_vec3 x, itg_vec3 y, itg_vec3 z) {
    itg_quat q;
    if (x.x + y.y + z.z > 0)
        q = (itg_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x > y.y && x.x > z.z)
        q = (itg_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    else if (y.y > z.z)
        q = (itg_quat){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z};
    else
        q = (itg_quat){z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x};
    return itg_quat_normalize(q);
}

itg_transform itg_affine_decompose(const itg_affine *m) {
    itg_vec3 scale = {itg_length(m->x), itg_length(m->y), itg_length(m->z)};
    if (itg_dot(m->x, itg_cross(m->y, m->z)) < 0)
        scale.x = -scale.x;

    itg_vec3 x = itg_normalize(scale.x == 0 ? itg_cross(m->y, m->z) : itg_scale(m->x, scale.x < 0 ? -1.0f : 1.0f));
    itg_vec3 z = itg_normalize(scale.y == 0 ? m->z : itg_cross(x, m->y));
    return (itg_transform){m->origin, quat_from_axes(x, itg_cross(z, x), z), scale};
}

itg_aabb itg_aabb_transform(const itg_affine *m, itg_aabb box) {
    itg_vec3 centre = itg_affine_point(m, itg_scale(itg_add(box.min, box.max), 0.5f));
    itg_affine magnitudes = {itg_abs(m->x), itg_abs(m->y), itg_abs(m->z)};
    itg_vec3 half = itg_affine_vector(&magnitudes, itg_scale(itg_sub(box.max, box.min), 0.5f));
    return (itg_aabb){itg_sub(centre, half), itg_add(centre, half)};
}
