#include "sim/physics/dynamics/pose.h"

#include "integral/body.h"

/* Below a parent that is mirrored along X, a turn shows as its mirror image. Doing this twice undoes it. */
static itg_quat as_seen(const itg_transform *parent, itg_quat q) {
    return parent->scale.x < 0 ? (itg_quat){q.x, -q.y, -q.z, q.w} : q;
}

itg_quat itg_rigid_rotation(const itg_world *world, itg_node node) {
    itg_quat local = itg_local(world, node).rotation;
    itg_node parent = itg_parent(world, node);
    if (!parent.slot)
        return local;

    itg_affine matrix = itg_world_matrix(world, parent);
    itg_transform above = itg_affine_decompose(&matrix);
    return itg_quat_normalize(itg_quat_mul(above.rotation, as_seen(&above, local)));
}

void itg_set_rigid_pose(itg_world *world, itg_node node, itg_vec3 position, itg_quat rotation) {
    itg_node parent = itg_parent(world, node);
    if (parent.slot) {
        itg_affine matrix = itg_world_matrix(world, parent), inverse;
        if (!itg_affine_invert(&matrix, &inverse))
            return;

        itg_transform above = itg_affine_decompose(&matrix);
        position = itg_affine_vector(&inverse, itg_sub(position, matrix.origin));
        rotation = itg_quat_normalize(as_seen(&above, itg_quat_mul(itg_quat_inverse(above.rotation), rotation)));
    }

    if (itg_vec3_finite(position))
        itg_set_local(world, node, (itg_transform){position, rotation, itg_local(world, node).scale});
}

itg_node itg_nearest_body(const itg_world *world, itg_node node) {
    while (node.slot && !itg_get(world, node, &itg_body_type))
        node = itg_parent(world, node);
    return node;
}
