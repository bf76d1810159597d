#include "sim/animation/limbs/turns.h"

itg_vec3 itg_vector_into(const itg_affine *frame, itg_vec3 vector) {
    itg_affine inverse;
    itg_affine_invert(frame, &inverse);
    return itg_affine_vector(&inverse, vector);
}

itg_vec3 itg_point_into(const itg_affine *frame, itg_vec3 point) {
    return itg_vector_into(frame, itg_sub(point, frame->origin));
}

itg_vec3 itg_square_to(itg_vec3 axis, itg_vec3 wish) {
    itg_vec3 square = itg_across(itg_normalize(wish), axis);
    if (itg_length(square) < 1e-4f)
        square = itg_cross(fabsf(axis.z) < 0.9f ? itg_v3(0, 0, 1) : itg_v3(1, 0, 0), axis);
    return itg_normalize(itg_across(itg_normalize(square), axis));
}

static itg_quat short_arc(itg_vec3 from, itg_vec3 to) {
    itg_vec3 half = itg_add(from, to), axis = itg_cross(from, half);
    return itg_quat_normalize((itg_quat){axis.x, axis.y, axis.z, itg_dot(half, half) / 2});
}

itg_quat itg_arc(itg_vec3 from, itg_vec3 to) {
    from = itg_normalize(from);
    to = itg_normalize(to);
    if (itg_length(itg_add(from, to)) > 0.02f || itg_dot(from, to) == 0)
        return short_arc(from, to);

    itg_vec3 axis = itg_square_to(from, itg_v3(0, 0, 1));
    return itg_quat_mul(short_arc(itg_negate(from), to), (itg_quat){axis.x, axis.y, axis.z, 0});
}

float itg_angle_about(itg_vec3 axis, itg_vec3 from, itg_vec3 to) {
    from = itg_across(from, axis);
    to = itg_across(to, axis);
    return (float)itg_degrees(itg_atan2(itg_dot(itg_cross(from, to), axis), itg_dot(from, to)));
}

float itg_turn_size(itg_quat turn) {
    return 2 * (float)itg_degrees(itg_atan2(itg_length(itg_v3(turn.x, turn.y, turn.z)), fabsf(turn.w)));
}

itg_quat itg_turn_at_most(itg_quat turn, float degrees) {
    if (itg_turn_size(turn) <= degrees)
        return turn;
    return itg_quat_from_axis(itg_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -degrees : degrees);
}
