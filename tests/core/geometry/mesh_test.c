#include "oracle.h"

#include "core/base/memory.h"
#include "core/geometry/cast.h"
#include "core/geometry/distance.h"
#include "core/geometry/manifold.h"
#include "core/geometry/mesh_tree.h"
#include "support/test.h"

enum { CELLS = 12, TRIANGLES = 2 * CELLS * CELLS };

typedef float height_function(int x, int z);

static float flat(int x, int z) {
    return 0.0f * (float)(x + z);
}

static float rough(int x, int z) {
    return (float)(itg_hash_pair((uint64_t)x, (uint64_t)z) % 1000) / 700;
}

/* Level up to x = 6, and then falling at 45 degrees. */
static float brow(int x, int z) {
    return flat(x, z) - (float)itg_maxi(x - 6, 0);
}

/* A grid of 1 m cells. No two triangles share an index, and their windings differ. */
static itg_mesh_tree *terrain(height_function *height) {
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {1, 1}, {0, 1}};
    itg_vec3 vertices[3 * TRIANGLES];
    int indices[3 * TRIANGLES];
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        int x = i / 6 % CELLS + steps[i % 6][0], z = i / 6 / CELLS + steps[i % 6][1];
        vertices[i] = itg_v3((float)x, height(x, z), (float)z);
        indices[i] = i;
    }
    return itg_mesh_tree_new(vertices, 3 * TRIANGLES, indices, TRIANGLES, NULL);
}

static itg_shape random_probe(itg_random *random, itg_vec3 place) {
    itg_affine pose = random_pose(random, 0, false);
    pose.origin = place;
    int kind = itg_random_below(random, 3);
    return kind == 0   ? itg_sphere_shape(&pose, 0.4f)
           : kind == 1 ? itg_capsule_shape(&pose, 0.3f, 0.6f)
                       : itg_box_shape(&pose, itg_v3(0.3f, 0.5f, 0.7f));
}

static bool mark_triangle(void *context, int triangle) {
    ((int *)context)[triangle]++;
    return true;
}

static void assert_matches_every_triangle(const itg_shape *mesh, const itg_shape *probe, itg_ray ray) {
    itg_vec3 motion = itg_scale(ray.direction, ray.length);
    itg_ray_hit hit = {.distance = 99}, expected_hit = hit;
    itg_sweep_hit swept = {.fraction = 9}, expected_swept = swept;
    float distance = INFINITY;
    int visits[TRIANGLES] = {0};
    itg_mesh_visit(mesh, itg_shape_bounds(probe), mark_triangle, visits);

    for (int i = 0; i < TRIANGLES; i++) {
        itg_shape triangle = itg_mesh_triangle(mesh, i);
        if (itg_cast_ray(&ray, &triangle, &hit) && hit.distance < expected_hit.distance)
            expected_hit = hit;
        if (itg_cast_shape(probe, motion, 0.01f, &triangle, &swept) && swept.fraction < expected_swept.fraction)
            expected_swept = swept;
        distance = itg_min(distance, itg_shape_distance(probe, &triangle).distance);
        assert_in_range(visits[i], itg_shapes_touch(probe, &triangle, 0), 1);
    }

    assert_near(itg_cast_ray(&ray, mesh, &hit) ? hit.distance : 99, expected_hit.distance, MILLIMETRE);
    assert_vec3_near(hit.normal, expected_hit.normal, MILLIMETRE);
    if (distance > 0.01f)
        assert_near(itg_cast_shape(probe, motion, 0.01f, mesh, &swept) ? swept.fraction : 9, expected_swept.fraction,
                    1e-5);
    assert_int_equal(itg_shapes_touch(mesh, probe, 0.1f), distance <= 0.1f);
    assert_near(itg_shape_distance(mesh, probe).distance, distance, 1e-5);
}

TEST(the_tree_finds_what_brute_force_does_in_any_pose) {
    itg_mesh_tree *tree = terrain(rough);
    itg_random random = {41};
    int64_t allocations = itg_memory_total().calls;
    for (int i = 0; i < repeats(400); i++) {
        itg_affine pose = random_pose(&random, 50, i % 2);
        if (i % 20 == 0)
            pose.y = itg_v3(0, 0, 0);
        itg_shape mesh = itg_mesh_shape(&pose, tree);

        itg_vec3 place = itg_affine_point(&pose, itg_add(itg_v3(6, 0, 6), random_vector(&random, 6)));
        place = itg_add(place, random_vector(&random, 0.5f));
        itg_shape probe = random_probe(&random, place);
        assert_matches_every_triangle(&mesh, &probe, (itg_ray){place, random_direction(&random), 10});
    }
    assert_int_equal(itg_memory_total().calls, allocations);
    itg_mesh_tree_free(tree);
}

TEST(no_ray_slips_through_an_edge_or_a_corner) {
    itg_mesh_tree *tree = terrain(flat);
    itg_random random = {42};
    for (int i = 0; i < 40000; i++) {
        itg_affine pose = i % 4 ? random_pose(&random, 100, i % 2) : ITG_AFFINE_IDENTITY;
        itg_shape mesh = itg_mesh_shape(&pose, tree);
        float x = (float)(1 + itg_random_below(&random, CELLS - 2)),
              z = (float)(1 + itg_random_below(&random, CELLS - 2));
        itg_vec3 aim = {x, 0, z + (i % 3 ? 0 : itg_random_range(&random, 0, 1))};
        itg_vec3 from = itg_add(itg_add(aim, itg_v3(0, i % 5 ? 9 : -9, 0)), random_vector(&random, i % 7 ? 8 : 0));

        itg_vec3 path = itg_affine_vector(&pose, itg_sub(aim, from));
        itg_ray_hit hit;
        require(itg_cast_ray(&(itg_ray){itg_affine_point(&pose, from), itg_normalize(path), INFINITY}, &mesh, &hit));
        assert_near(hit.distance, itg_length(path), MILLIMETRE);
    }
    itg_mesh_tree_free(tree);
}

/* Rests the probe on the plane y = 0, at a given distance. */
static itg_shape lowered(itg_shape probe, float distance) {
    probe.frame.origin.y += distance - itg_shape_bounds(&probe).min.y;
    return probe;
}

TEST(a_flat_floor_pushes_only_straight_up) {
    itg_mesh_tree *tree = terrain(flat);
    itg_random random = {43};
    for (int i = 0; i < repeats(3000); i++) {
        itg_vec3 place = itg_add(itg_v3(6, 0, 6), random_vector(&random, 3));
        itg_shape probe = random_probe(&random, i % 4 ? place : itg_v3(5.7f, 0, 6));
        if (i % 2)
            probe.frame = (itg_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, probe.frame.origin};
        float distance = itg_random_range(&random, -0.2f, 0.04f);
        itg_affine pose = random_pose(&random, 5, false);
        probe = lowered(probe, distance);
        probe = itg_shape_moved(&probe, &pose);

        itg_shape mesh = itg_mesh_shape(&pose, tree);
        itg_manifold manifolds[8];
        assert_int_equal(itg_collide_mesh(&probe, &mesh, 0.05f, manifolds, 8), 1);
        assert_vec3_near(manifolds->normal, itg_negate(pose.y), 1e-3);

        float deepest = INFINITY;
        for (int k = 0; k < manifolds->count; k++)
            deepest = itg_min(deepest, manifolds->points[k].separation);
        assert_near(deepest, distance, distance > 0 ? MILLIMETRE : MILLIMETRE - distance / 2);
    }
    itg_mesh_tree_free(tree);
}

TEST(a_ridge_and_an_open_border_still_push_outward) {
    itg_mesh_tree *tree = terrain(brow);
    itg_shape mesh = itg_mesh_shape(&ITG_AFFINE_IDENTITY, tree);
    const itg_vec3 edges[] = {{6, 0, 4.3f}, {6, 0, 4}, {0, 0, 4.3f}, {0, 0, 4}};
    const itg_vec3 pushes[] = {{0.28f, 0.96f, 0}, {0.28f, 0.96f, 0}, {-1, 0, 0}, {-0.6f, -0.8f, 0}};

    for (int i = 0; i < 4; i++) {
        itg_affine pose = ITG_AFFINE_IDENTITY;
        pose.origin = itg_add_scaled(edges[i], pushes[i], 0.45f);
        itg_shape ball = itg_sphere_shape(&pose, 0.5f);

        itg_manifold manifolds[8];
        assert_int_equal(itg_collide_mesh(&ball, &mesh, 0.05f, manifolds, 8), 1);
        assert_vec3_near(manifolds->normal, itg_negate(pushes[i]), 1e-5);
        assert_near(manifolds->points[0].separation, -0.05, 1e-5);
    }
    itg_mesh_tree_free(tree);
}

TEST(rough_ground_never_loses_a_shallow_contact) {
    itg_mesh_tree *tree = terrain(rough);
    itg_shape mesh = itg_mesh_shape(&ITG_AFFINE_IDENTITY, tree);
    itg_random random = {44};
    for (int i = 0; i < repeats(1500); i++) {
        itg_shape probe = random_probe(&random, itg_add(itg_v3(6, 8, 6), random_vector(&random, 4)));
        itg_sweep_hit hit;
        require(itg_cast_shape(&probe, itg_v3(0, -20, 0), 0, &mesh, &hit));
        probe.frame.origin.y -= 20 * hit.fraction + 0.005f;

        itg_manifold manifolds[16];
        int count = itg_collide_mesh(&probe, &mesh, 0.02f, manifolds, 16);
        float deepest = INFINITY;
        for (int m = 0; m < count; m++)
            for (int k = 0; k < manifolds[m].count; k++)
                deepest = itg_min(deepest, manifolds[m].points[k].separation);
        require(deepest < 0 && deepest > -0.011f);
    }
    itg_mesh_tree_free(tree);
}

TEST(a_shape_slides_over_inner_edges_however_near_it_begins) {
    itg_mesh_tree *tree = terrain(flat);
    itg_shape mesh = itg_mesh_shape(&ITG_AFFINE_IDENTITY, tree);
    itg_random random = {45};
    for (int i = 0; i < 300; i++) {
        itg_shape probe = lowered(random_probe(&random, itg_v3(6, 0, 6)), 0.005f * (float)(i % 4 - 1));
        itg_vec3 motion = itg_mul(random_vector(&random, 4), itg_v3(1, 0, 1));
        itg_sweep_hit hit;
        assert_false(itg_cast_shape(&probe, motion, 0.01f, &mesh, &hit));
    }

    /* This box lands with a corner exactly on a corner of the mesh. */
    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = itg_v3(5.5f, 1.5f, 5.5f);
    itg_shape box = itg_box_shape(&pose, itg_v3(0.5f, 0.5f, 0.5f));
    for (int i = 0; i < 4; i++) {
        itg_sweep_hit hit;
        assert_true(itg_cast_shape(&box, itg_v3(i & 1 ? 2 : -2, -2, i & 2 ? 2 : -2), 0, &mesh, &hit));
        assert_vec3_near(hit.normal, itg_v3(0, 1, 0), 0);
    }
    itg_mesh_tree_free(tree);
}

TEST(two_meshes_have_a_distance) {
    itg_mesh_tree *tree = terrain(flat);
    itg_affine upright = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {3.3f, 0.25f, 0}};
    itg_shape floor = itg_mesh_shape(&ITG_AFFINE_IDENTITY, tree), wall = itg_mesh_shape(&upright, tree);
    assert_near(itg_shape_distance(&floor, &wall).distance, 0.25, 1e-6);
    assert_true(itg_shapes_touch(&floor, &wall, 0.26f));
    assert_false(itg_shapes_touch(&floor, &wall, 0.24f));
    itg_mesh_tree_free(tree);
}

TEST(bad_meshes_are_refused_by_name) {
    const itg_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {INFINITY, 0, 0}};
    const int indices[] = {0, 1, 2, 0, 1, 3};
    itg_error error;
    assert_null(itg_mesh_tree_new(points, 3, indices, 2, &error));
    assert_string_equal(error.message, "triangles: triangle 2 uses point 4, but the points run from 1 to 3");
    assert_null(itg_mesh_tree_new(points, 4, indices, 1, &error));
    assert_string_equal(error.message, "points: point 4 is not finite");
    assert_null(itg_mesh_tree_new(points, 3, indices, 0, &error));
    assert_contains(error.message, "triangles: ");
}
