/* What a gizmo's change does to points and to transforms. */
#include "integral/gizmo.h"

bool itg_same_change(const itg_change *a, const itg_change *b) {
    return itg_vec3_equal(a->move, b->move) && itg_vec3_equal(a->scale, b->scale) && a->degrees == b->degrees &&
           (a->degrees == 0 || itg_vec3_equal(a->axis, b->axis));
}

static bool scales(const itg_change *change) {
    return !itg_vec3_equal(change->scale, itg_v3(1, 1, 1));
}

itg_vec3 itg_change_shift(const itg_change *change, itg_vec3 point) {
    itg_vec3 arm = itg_sub(point, change->pivot), changed = arm;
    if (scales(change))
        changed = itg_rotate(change->axes, itg_mul(itg_rotate(itg_quat_inverse(change->axes), arm), change->scale));
    if (change->degrees != 0)
        changed = itg_rotate(itg_quat_from_axis(change->axis, change->degrees), changed);
    return itg_add(change->move, itg_sub(changed, arm));
}

/* Each of the matrix's axes in turn takes the nearest of the change's that is left. */
static itg_vec3 factors_for(const itg_change *change, const itg_affine *matrix) {
    itg_vec3 own[] = {matrix->x, matrix->y, matrix->z};
    float offered[] = {change->scale.x, change->scale.y, change->scale.z}, taken[3];
    bool used[3] = {0};

    for (int i = 0; i < 3; i++) {
        itg_vec3 along = itg_abs(itg_rotate(itg_quat_inverse(change->axes), own[i]));
        float nearness[] = {along.x, along.y, along.z};
        int best = -1;
        for (int axis = 0; axis < 3; axis++)
            if (!used[axis] && (best < 0 || nearness[axis] > nearness[best]))
                best = axis;
        used[best] = true;
        taken[i] = offered[best];
    }
    return itg_v3(taken[0], taken[1], taken[2]);
}

itg_transform itg_change_transform(const itg_change *change, const itg_affine *parent, itg_transform local) {
    itg_affine inverse, own = itg_affine_from(local), matrix = itg_affine_mul(parent, &own);
    if (!itg_affine_invert(parent, &inverse))
        return local;

    local.position = itg_add(local.position, itg_affine_vector(&inverse, itg_change_shift(change, matrix.origin)));
    if (scales(change))
        local.scale = itg_mul(local.scale, factors_for(change, &matrix));
    if (change->degrees != 0) {
        bool mirrored = itg_dot(itg_cross(parent->x, parent->y), parent->z) < 0;
        itg_vec3 axis = itg_normalize(itg_affine_vector(&inverse, change->axis));
        itg_quat turn = itg_quat_from_axis(axis, mirrored ? -change->degrees : change->degrees);
        local.rotation = itg_quat_normalize(itg_quat_mul(turn, local.rotation));
    }
    return local;
}
