#include "sim/physics/dynamics/pose.h"

#include "integral/body.h"

itg_quat itg_rigid_rotation(const itg_world *world, itg_node node) {
    itg_quat local = itg_local(world, node).rotation;
    itg_node parent = itg_parent(world, node);
    if (!parent.slot)
        return local;

    itg_affine matrix = itg_world_matrix(world, parent);
    itg_transform above = itg_affine_decompose(&matrix);
    if (above.scale.x < 0)
        local = (itg_quat){local.x, -local.y, -local.z, local.w};
    return itg_quat_normalize(itg_quat_mul(above.rotation, local));
}

itg_node itg_nearest_body(const itg_world *world, itg_node node) {
    while (node.slot && !itg_get(world, node, &itg_body_type))
        node = itg_parent(world, node);
    return node;
}
