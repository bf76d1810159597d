#include "oracle.h"

#include "core/geometry/convex.h"
#include "core/geometry/manifold.h"
#include "support/test.h"

static const char *judge_separation(const specimen *a, const specimen *b, itg_separation found, double truth) {
    if (!(found.distance >= truth - MILLIMETRE))
        return "another direction parts them better";
    if (!(fabs(oracle_gap(a, b, found.normal) - found.distance) <= MILLIMETRE))
        return "the gap along the normal is not the distance";
    if (!(fabsf(itg_length(found.normal) - 1) < 1e-5f))
        return "the normal is not of unit length";
    if (!(itg_length(itg_sub(itg_add_scaled(found.on_a, found.normal, found.distance), found.on_b)) <= MILLIMETRE))
        return "the witnesses are not the distance apart";
    if (!oracle_contains(a, found.on_a) || !oracle_contains(b, found.on_b))
        return "a witness is not on its shape";
    return NULL;
}

static const char *check_distance(const specimen *a, const specimen *b, itg_random *random) {
    double truth = oracle_distance(a, b);
    itg_separation found = itg_shape_distance(&a->shape, &b->shape);
    float margin = itg_random_range(random, 0, 0.3f);
    if (fabsf(found.distance - margin) > MILLIMETRE &&
        itg_shapes_touch(&a->shape, &b->shape, margin) != (found.distance < margin))
        return "touching disagrees with the distance";

    const char *fault = judge_separation(a, b, found, truth);
    return fault ? fault : judge_separation(a, b, itg_separate_generally(&a->shape, &b->shape, INFINITY), truth);
}

TEST(every_pair_matches_the_oracle_on_the_fast_and_the_general_path) {
    for_every_pair(repeats(60), check_distance);
}

static itg_shape capsule_between(itg_vec3 from, itg_vec3 to, float radius) {
    itg_vec3 y = itg_normalize(itg_sub(to, from)), x = itg_normalize(itg_cross(y, itg_v3(0, 0, 1)));
    itg_affine pose = {x, y, itg_cross(x, y), itg_mix(from, to, 0.5f)};
    return itg_capsule_shape(&pose, radius, itg_length(itg_sub(to, from)) / 2);
}

TEST(a_skew_capsule_meets_the_edge_of_a_box) {
    itg_shape box = itg_box_shape(&ITG_AFFINE_IDENTITY, itg_v3(1, 1, 1));
    itg_shape thick = capsule_between(itg_v3(3.5f, -0.5f, -2), itg_v3(-0.5f, 3.5f, 2), 0.75f);
    itg_shape thin = capsule_between(itg_v3(3.5f, -0.5f, -2), itg_v3(-0.5f, 3.5f, 2), 0.70f);

    assert_near(itg_shape_distance(&box, &thick).distance, -0.0429, 1e-4);
    assert_near(itg_shape_distance(&box, &thin).distance, 0.0071, 1e-4);
    assert_true(itg_shapes_touch(&box, &thick, 0));
    assert_false(itg_shapes_touch(&box, &thin, 0));
}

TEST(a_capsule_parallel_to_an_edge_is_pushed_straight_off_it) {
    itg_shape triangle = itg_triangle_shape(&ITG_AFFINE_IDENTITY, itg_v3(0, 0, 0), itg_v3(0, 4, 0), itg_v3(4, 0, 0));
    itg_shape capsule = capsule_between(itg_v3(-0.3f, 1, 0), itg_v3(-0.3f, 2, 0), 0.5f);

    itg_separation found = itg_shape_distance(&triangle, &capsule);
    assert_near(found.distance, -0.2, 1e-6);
    assert_vec3_near(found.normal, itg_v3(-1, 0, 0), 0);

    itg_manifold manifold;
    assert_true(itg_collide(&triangle, &capsule, 0, &manifold));
    assert_int_equal(manifold.count, 2);
}

TEST(a_flat_triangle_is_a_segment) {
    itg_shape flat = itg_triangle_shape(&ITG_AFFINE_IDENTITY, itg_v3(0, 0, 0), itg_v3(1, 0, 0), itg_v3(2, 0, 0));
    itg_separation found = itg_point_distance(&flat, itg_v3(1.5f, 1, 0));
    assert_near(found.distance, 1, 0);
    assert_vec3_near(found.on_a, itg_v3(1.5f, 0, 0), 0);
    assert_vec3_near(found.normal, itg_v3(0, 1, 0), 0);
}

TEST(a_small_box_is_exact_against_a_huge_tilted_triangle) {
    const struct {
        itg_vec3 centre, normal; /* in the triangle's space */
    } places[] = {
        {{150, 0, 150}, {0, 1, 0}},
        {{250, 0.05f, 0}, {0, 0, -1}},
        {{500, 0.02f, 0.03f}, {1, 0, 0}},
    };

    itg_random random = {7};
    for (int i = 0; i < 90; i++) {
        itg_affine tilt = random_pose(&random, 10, false), pose = tilt;
        float distance = itg_random_range(&random, -0.05f, 0.3f);
        pose.origin =
            itg_affine_point(&tilt, itg_add_scaled(places[i % 3].centre, places[i % 3].normal, 0.25f + distance));

        itg_shape triangle = itg_triangle_shape(&tilt, itg_v3(0, 0, 0), itg_v3(500, 0, 0), itg_v3(0, 0, 500));
        itg_shape box = itg_box_shape(&pose, itg_v3(0.25f, 0.25f, 0.25f));
        itg_separation found = itg_shape_distance(&triangle, &box);
        assert_near(found.distance, distance, 2e-4);
        assert_vec3_near(found.normal, itg_affine_vector(&tilt, places[i % 3].normal), 1e-4);
    }
}

TEST(a_sphere_inside_a_barely_squashed_one_leaves_by_the_short_axis) {
    itg_random random = {8};
    for (int i = 0; i < 50; i++) {
        float radius = i % 2 ? 200 : 2, squash = 1 - ldexpf(1, -1 - i / 4);
        itg_affine pose = random_pose(&random, 1, false);
        itg_shape ball = itg_sphere_shape(&pose, 0.5f);
        pose.y = itg_scale(pose.y, squash);
        itg_shape squashed = itg_sphere_shape(&pose, radius);
        assert_near(itg_shape_distance(&squashed, &ball).distance, -0.5f - radius * squash, MILLIMETRE);
    }
}
