#include "sim/physics/dynamics/tensor.h"

itg_tensor itg_tensor_turned(const itg_tensor *t, itg_quat rotation) {
    /* The world's axes, as the body sees them. */
    itg_affine axes = itg_affine_from((itg_transform){.rotation = itg_quat_inverse(rotation), .scale = {1, 1, 1}});
    itg_vec3 x = itg_tensor_apply(t, axes.x), y = itg_tensor_apply(t, axes.y), z = itg_tensor_apply(t, axes.z);
    return (itg_tensor){itg_dot(axes.x, x), itg_dot(axes.y, y), itg_dot(axes.z, z),
                        itg_dot(axes.x, y), itg_dot(axes.x, z), itg_dot(axes.y, z)};
}

itg_tensor itg_tensor_inverse(const itg_tensor *t) {
    double xx = t->xx, yy = t->yy, zz = t->zz, xy = t->xy, xz = t->xz, yz = t->yz;
    double of_xx = yy * zz - yz * yz, of_xy = xz * yz - xy * zz, of_xz = xy * yz - xz * yy;
    double determinant = xx * of_xx + xy * of_xy + xz * of_xz;
    if (!(determinant > 0) || !isfinite(determinant))
        return (itg_tensor){0};

    return (itg_tensor){
        .xx = (float)(of_xx / determinant),
        .yy = (float)((xx * zz - xz * xz) / determinant),
        .zz = (float)((xx * yy - xy * xy) / determinant),
        .xy = (float)(of_xy / determinant),
        .xz = (float)(of_xz / determinant),
        .yz = (float)((xy * xz - xx * yz) / determinant),
    };
}

itg_quat itg_quat_turned(itg_quat rotation, itg_vec3 turn) {
    float squared = itg_dot(turn, turn) / 4;
    if (squared == 0)
        return rotation;

    /* Below a quarter of a radian, these series are as exact as a float. */
    float cosine = 1 - squared / 2 * (1 - squared / 12 * (1 - squared / 30));
    float sine_over_angle = 1 - squared / 6 * (1 - squared / 20 * (1 - squared / 42));
    if (squared > 0.0625f) {
        float half_angle = sqrtf(squared);
        cosine = (float)itg_cos(half_angle);
        sine_over_angle = (float)itg_sin(half_angle) / half_angle;
    }

    itg_vec3 axis = itg_scale(turn, sine_over_angle / 2);
    return itg_quat_normalize(itg_quat_mul((itg_quat){axis.x, axis.y, axis.z, cosine}, rotation));
}
