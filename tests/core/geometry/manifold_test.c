#include "oracle.h"

#include "core/base/memory.h"
#include "core/geometry/distance.h"
#include "core/geometry/manifold.h"
#include "support/test.h"

static const char *check_manifold(const specimen *a, const specimen *b, itg_random *random) {
    float margin = itg_random_below(random, 2) ? 0.02f : 0.5f;
    float distance = itg_shape_distance(&a->shape, &b->shape).distance;
    itg_manifold manifold;
    bool found = itg_collide(&a->shape, &b->shape, margin, &manifold);
    if (found != (manifold.count > 0) || (fabsf(distance - margin) > MILLIMETRE && found != (distance < margin)))
        return "a false hit, or a missed one";
    if (!found)
        return NULL;

    float deepest = INFINITY;
    for (const itg_manifold_point *point = manifold.points; point < manifold.points + manifold.count; point++) {
        itg_vec3 half = itg_scale(manifold.normal, point->separation / 2);
        if (!oracle_contains(a, itg_sub(point->position, half)) || !oracle_contains(b, itg_add(point->position, half)))
            return "a point is not between the two surfaces";
        if (point->separation > margin)
            return "a point is beyond the margin";
        deepest = itg_min(deepest, point->separation);
    }
    if (!(fabsf(deepest - distance) <= MILLIMETRE))
        return "the deepest point is not at the distance";
    if (!(fabs(oracle_gap(a, b, manifold.normal) - distance) <= MILLIMETRE))
        return "the gap along the normal is not the distance";
    return NULL;
}

TEST(every_pair_gives_points_on_both_surfaces_the_deepest_among_them) {
    for_every_pair(repeats(60), check_manifold);
}

static itg_affine pose_at(itg_vec3 position, itg_vec3 axis, float degrees) {
    return itg_affine_from((itg_transform){position, itg_quat_from_axis(axis, degrees), {1, 1, 1}});
}

static bool has_feature(const itg_manifold *manifold, uint32_t feature) {
    for (int i = 0; i < manifold->count; i++)
        if (manifold->points[i].feature == feature)
            return true;
    return false;
}

/* The upper box rocks and slides a little, so that each box in turn offers the reference face. */
static void assert_features_last(itg_vec3 lower_half, itg_vec3 position) {
    itg_shape lower = itg_box_shape(&ITG_AFFINE_IDENTITY, lower_half);
    itg_random random = {3};
    itg_manifold first, next;
    for (int i = 0; i < 200; i++) {
        itg_affine pose = pose_at(itg_add(position, random_vector(&random, 0.01f)), random_direction(&random), 1);
        itg_shape upper = itg_box_shape(&pose, itg_v3(0.5f, 0.5f, 0.5f));
        assert_true(itg_collide(&lower, &upper, 0.05f, &next));
        first = i == 0 ? next : first;

        assert_int_equal(next.count, 4);
        for (int k = 0; k < 4; k++) {
            assert_true(has_feature(&next, first.points[k].feature));
            assert_int_not_equal(next.points[k].feature, next.points[(k + 1) % 4].feature);
        }
    }
}

TEST(a_resting_box_keeps_its_four_features) {
    assert_features_last(itg_v3(5, 0.5f, 5), itg_v3(0, 1, 0));
    assert_features_last(itg_v3(0.5f, 0.5f, 0.5f), itg_v3(0.3f, 1, 0.2f));
    assert_features_last(itg_v3(0.2f, 0.5f, 0.2f), itg_v3(0, 1, 0));
}

TEST(a_twisted_box_stands_on_four_widely_spread_points) {
    itg_affine pose = pose_at(itg_v3(0, 1.99f, 0), itg_v3(0, 1, 0), 45);
    itg_shape lower = itg_box_shape(&ITG_AFFINE_IDENTITY, itg_v3(1, 1, 1)),
              upper = itg_box_shape(&pose, itg_v3(1, 1, 1));
    itg_manifold manifold;
    assert_true(itg_collide(&lower, &upper, 0, &manifold));

    assert_int_equal(manifold.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(manifold.points[i].separation, -0.01, 1e-5);
        assert_true(itg_length(itg_sub(manifold.points[i].position, manifold.points[(i + 1) % 4].position)) > 1.4f);
    }
}

TEST(a_lying_capsule_rests_on_both_ends) {
    itg_affine pose = pose_at(itg_v3(0, 1.25f, 0), itg_v3(0, 0, 1), 90),
               below = pose_at(itg_v3(0.3f, 0, 0), itg_v3(0, 0, 1), 90);
    itg_shape capsule = itg_capsule_shape(&pose, 0.25f, 0.5f);
    itg_shape supports[] = {
        itg_box_shape(&ITG_AFFINE_IDENTITY, itg_v3(2, 1, 2)),
        itg_triangle_shape(&ITG_AFFINE_IDENTITY, itg_v3(-9, 1, -3), itg_v3(9, 1, -3), itg_v3(0, 1, 9)),
        itg_capsule_shape(&below, 1, 2),
    };

    for (int i = 0; i < 3; i++) {
        itg_manifold manifold;
        assert_true(itg_collide(&supports[i], &capsule, 0.01f, &manifold));
        assert_int_equal(manifold.count, 2);
        assert_near(itg_length(itg_sub(manifold.points[0].position, manifold.points[1].position)), 1, 1e-5);
    }
}

TEST(a_barrel_with_many_sides_stands_on_its_rim_and_lies_on_its_length) {
    itg_vec3 points[200];
    for (int i = 0; i < 200; i++) {
        itg_vec2 round = itg_direction(3.6 * (i % 100));
        points[i] = itg_v3(round.x, i < 100 ? 1 : -1, round.y);
    }
    itg_hull *hull = itg_hull_new(points, 200, NULL);
    assert_int_equal(hull->face_count, 102);

    itg_shape floor = itg_box_shape(&ITG_AFFINE_IDENTITY, itg_v3(9, 1, 9));
    for (int lying = 0; lying < 2; lying++) {
        itg_affine pose = pose_at(itg_v3(0, 1.999f, 0), itg_v3(0, 0, 1), lying ? 90 : 0);
        itg_shape barrel = itg_hull_shape(&pose, hull);
        itg_manifold manifold;
        assert_true(itg_collide(&floor, &barrel, 0, &manifold));
        assert_int_equal(manifold.count, lying ? 2 : 4);
        assert_near(itg_length(itg_sub(manifold.points[0].position, manifold.points[1].position)), 2, 0.01);
    }
    itg_hull_free(hull);
}

TEST(shapes_of_no_size_give_finite_answers) {
    itg_vec3 zero = {0, 0, 0};
    itg_affine vanished = {0};
    itg_hull *hull = itg_hull_new(&zero, 1, NULL);
    const itg_shape shapes[] = {
        itg_point_shape(zero),
        itg_capsule_shape(&ITG_AFFINE_IDENTITY, 0, 0),
        itg_box_shape(&ITG_AFFINE_IDENTITY, zero),
        itg_box_shape(&vanished, itg_v3(1, 1, 1)),
        itg_capsule_shape(&vanished, 1, 1),
        itg_triangle_shape(&ITG_AFFINE_IDENTITY, zero, zero, zero),
        itg_hull_shape(&ITG_AFFINE_IDENTITY, hull),
    };

    for (int i = 0; i < ITG_COUNT(shapes) * ITG_COUNT(shapes); i++) {
        itg_manifold manifold;
        assert_true(itg_collide(&shapes[i % ITG_COUNT(shapes)], &shapes[i / ITG_COUNT(shapes)], 0.1f, &manifold));
        assert_near(itg_length(manifold.normal), 1, 1e-6);
        assert_near(manifold.points[0].separation, 0, 1e-6);
        assert_vec3_near(manifold.points[0].position, zero, MILLIMETRE);
    }
    itg_hull_free(hull);
}
