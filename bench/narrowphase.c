#include "bench.h"

#include "core/geometry/manifold.h"
#include "peers/physics/workloads.h"

static itg_affine pose_of(const float rotation[4], itg_vec3 position) {
    return itg_affine_from((itg_transform){position, {rotation[0], rotation[1], rotation[2], rotation[3]}, {1, 1, 1}});
}

/* Places both shapes and finds their whole manifold, as the solver does for each pair in each tick. */
static float depth_of(int kind, const PosePair *pair) {
    itg_vec3 half = bench_vec3(NARROW_BOX_HALF);
    itg_affine first = pose_of(pair->first_rotation, itg_v3(0, 0, 0));
    itg_affine second = pose_of(pair->second_rotation, bench_vec3(pair->offset));
    itg_shape a = itg_box_shape(&first, half);
    itg_shape b = kind == BOX ? itg_box_shape(&second, half)
                              : itg_capsule_shape(&second, NARROW_CAPSULE_RADIUS, NARROW_CAPSULE_HALF_SEGMENT);

    itg_manifold manifold;
    itg_collide(&a, &b, 0, &manifold);

    float depth = 0;
    for (int i = 0; i < manifold.count; i++)
        depth = itg_max(depth, -manifold.points[i].separation);
    return depth;
}

bool bench_narrowphase(itg_error *error) {
    (void)error;
    run_narrowphase(BENCH_PEER, depth_of);
    return true;
}
