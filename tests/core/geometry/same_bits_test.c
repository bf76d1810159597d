/* Replays rest on these results being the same to the last bit with every compiler, with and without vector
 * instructions. A change to the arithmetic changes the hash on purpose: then record the new one. */
#include "oracle.h"

#include "core/geometry/cast.h"
#include "core/geometry/distance.h"
#include "core/geometry/manifold.h"
#include "core/geometry/mesh_tree.h"
#include "support/test.h"

static uint64_t hash_manifold(const itg_manifold *manifold, uint64_t hash) {
    if (manifold->count == 0)
        return hash;
    hash = itg_hash(&manifold->normal, sizeof manifold->normal, hash);
    return itg_hash(manifold->points, sizeof *manifold->points * (size_t)manifold->count, hash);
}

static uint64_t hash_queries(const itg_shape *a, const itg_shape *b, itg_vec3 direction, uint64_t hash) {
    itg_separation separation = itg_shape_distance(a, b);
    hash = itg_hash(&separation, sizeof separation, hash);

    itg_sweep_hit swept = {0};
    itg_cast_shape(a, direction, 0.01f, b, &swept);
    hash = itg_hash(&swept, sizeof swept, hash);

    itg_ray_hit hit = {0};
    itg_cast_ray(&(itg_ray){a->frame.origin, direction, 10}, b, &hit);
    hash = itg_hash(&hit, offsetof(itg_ray_hit, inside), hash);

    itg_manifold manifolds[4] = {0};
    if (b->kind == ITG_SHAPE_MESH)
        itg_collide_mesh(a, b, 0.05f, manifolds, 4);
    else
        itg_collide(a, b, 0.05f, manifolds);
    for (int i = 0; i < 4; i++)
        hash = hash_manifold(&manifolds[i], hash);
    return hash;
}

TEST(results_have_the_recorded_bits) {
    enum { POINTS = 90 };
    itg_random random = {51};
    itg_vec3 points[POINTS];
    int indices[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i] = i % 3 ? itg_add(points[i - 1], random_vector(&random, 0.5f)) : random_vector(&random, 1);
        indices[i] = i;
    }
    itg_hull *hull = itg_hull_new(points, POINTS, NULL);
    itg_mesh_tree *mesh = itg_mesh_tree_new(points, POINTS, indices, POINTS / 3, NULL);

    uint64_t hash = 0;
    for (int i = 0; i < 900; i++) {
        itg_shape shapes[2][6];
        for (int k = 0; k < 2; k++) {
            itg_affine pose = random_pose(&random, 1.5f, i % 7 == k);
            shapes[k][0] = itg_sphere_shape(&pose, 0.6f);
            shapes[k][1] = itg_capsule_shape(&pose, 0.4f, 0.6f);
            shapes[k][2] = itg_box_shape(&pose, itg_v3(0.5f, 0.75f, 1));
            shapes[k][3] = itg_triangle_shape(&pose, points[0], points[3], points[6]);
            shapes[k][4] = itg_hull_shape(&pose, hull);
            shapes[k][5] = itg_mesh_shape(&pose, mesh);
        }
        hash = hash_queries(&shapes[0][i % 5], &shapes[1][i / 5 % 6], random_direction(&random), hash);
    }

    itg_hull_free(hull);
    itg_mesh_tree_free(mesh);
    assert_int_equal(hash, 0xd9b946b0909c000du);
}
