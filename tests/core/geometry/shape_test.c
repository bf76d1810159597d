#include "oracle.h"

#include "core/geometry/distance.h"
#include "support/test.h"

static const char *check_extent(const specimen *s, const specimen *unused, itg_random *random) {
    (void)unused;
    specimen origin = specimen_point(itg_v3(0, 0, 0));
    itg_aabb bounds = itg_shape_bounds(&s->shape);
    for (int k = 0; k < 3; k++) {
        itg_vec3 axis = {k == 0, k == 1, k == 2};
        if (!(fabs(oracle_gap(&origin, s, axis) - itg_dot(bounds.min, axis)) <= MILLIMETRE &&
              fabs(oracle_gap(s, &origin, axis) + itg_dot(bounds.max, axis)) <= MILLIMETRE))
            return "the bounds are not tight";
    }

    itg_affine motion = random_pose(random, 3, false);
    specimen moved = *s;
    moved.pose = itg_affine_mul(&motion, &s->pose);
    moved.shape = itg_shape_moved(&s->shape, &motion);
    itg_vec3 direction = random_direction(random), farthest = itg_shape_farthest(&moved.shape, direction);
    bool leads = fabs(oracle_gap(&moved, &origin, direction) + itg_dot(farthest, direction)) <= MILLIMETRE;
    return leads && oracle_contains(&moved, farthest) ? NULL : "once moved, the farthest point is wrong";
}

TEST(bounds_and_farthest_points_match_the_oracle) {
    for_every_pair(4, check_extent);
}

TEST(only_what_scale_cannot_fold_into_is_distorted) {
    itg_random random = {31};
    for (int i = 0; i < 200; i++) {
        itg_affine pose = random_pose(&random, 5, false), even = {{-3, 0, 0}, {0, 3, 0}, {0, 0, 3}};
        itg_affine uneven = {{2, 0, 0}, {0, -3, 0}, {0, 0, 50}};
        itg_affine grown = itg_affine_mul(&pose, &even), stretched = itg_affine_mul(&pose, &uneven);
        itg_affine sheared = itg_affine_mul(&uneven, &pose);

        assert_false(itg_capsule_shape(&grown, 1, 1).distorted);
        assert_false(itg_box_shape(&stretched, itg_v3(1, 1, 1)).distorted);
        assert_true(itg_sphere_shape(&stretched, 1).distorted);
        assert_true(itg_box_shape(&sheared, itg_v3(1, 1, 1)).distorted);
    }
}

/* Sums over a grid of the points that are inside. */
static itg_solid measure(const itg_shape *shape, itg_vec3 centre) {
    const int steps = 36;
    itg_aabb bounds = itg_shape_bounds(shape);
    itg_vec3 cell = itg_scale(itg_sub(bounds.max, bounds.min), 1.0f / (float)steps);
    float weight = cell.x * cell.y * cell.z;

    itg_solid sums = {0};
    for (int i = 0; i < steps * steps * steps; i++) {
        int x = i % steps, y = i / steps % steps, z = i / steps / steps;
        itg_shape dot = itg_point_shape(
            itg_add(bounds.min, itg_mul(cell, itg_v3((float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f))));
        if (!itg_shapes_touch(shape, &dot, 0))
            continue;

        itg_vec3 arm = itg_sub(dot.frame.origin, centre);
        sums.volume += weight;
        sums.centre = itg_add_scaled(sums.centre, dot.frame.origin, weight);
        for (int k = 0; k < 3; k++) {
            itg_vec3 axis = {k == 0, k == 1, k == 2};
            sums.inertia[k] = itg_add_scaled(sums.inertia[k], itg_cross(arm, itg_cross(axis, arm)), weight);
        }
    }
    sums.centre = itg_scale(sums.centre, 1 / sums.volume);
    return sums;
}

TEST(volume_centre_and_inertia_match_a_sum_over_cells) {
    const itg_vec3 wedge[] = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 0, 1}, {0, 1, 1}};
    itg_hull *hull = itg_hull_new(wedge, 6, NULL);
    itg_random random = {32};
    itg_affine rigid = random_pose(&random, 2, false), distorted = random_pose(&random, 2, true);
    const itg_shape shapes[] = {itg_sphere_shape(&distorted, 0.7f), itg_capsule_shape(&rigid, 0.5f, 0.8f),
                                itg_box_shape(&distorted, itg_v3(0.5f, 1, 0.7f)), itg_hull_shape(&distorted, hull)};

    for (int i = 0; i < 4; i++) {
        itg_solid found = itg_shape_solid(&shapes[i]), summed = measure(&shapes[i], found.centre);
        assert_near(found.volume, summed.volume, 0.01 * summed.volume);
        assert_vec3_near(found.centre, summed.centre, 0.01);
        for (int k = 0; k < 3; k++)
            assert_vec3_near(found.inertia[k], summed.inertia[k], 0.02 * itg_length(summed.inertia[k]));
    }
    itg_hull_free(hull);
}
