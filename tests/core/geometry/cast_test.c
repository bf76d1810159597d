#include "oracle.h"

#include "core/geometry/cast.h"
#include "core/geometry/distance.h"
#include "support/test.h"

static float distance_after(const specimen *moving, itg_vec3 motion, float fraction, const specimen *target) {
    specimen moved = specimen_moved(*moving, itg_scale(motion, fraction));
    return itg_shape_distance(&moved.shape, &target->shape).distance;
}

/* The distance is convex along a motion, so a ternary search finds its least. */
static float nearest_approach(const specimen *moving, itg_vec3 motion, float until, const specimen *target) {
    float low = 0, high = until;
    for (int i = 0; i < 24; i++) {
        float early = itg_lerp(low, high, 0.4f), late = itg_lerp(low, high, 0.6f);
        if (distance_after(moving, motion, early, target) < distance_after(moving, motion, late, target))
            high = late;
        else
            low = early;
    }
    return distance_after(moving, motion, low, target);
}

static const char *judge_sweep(const specimen *moving, itg_vec3 motion, float skin, const specimen *target) {
    float nearest_allowed = itg_min(skin, distance_after(moving, motion, 0, target));
    itg_sweep_hit hit;
    if (!itg_cast_shape(&moving->shape, motion, skin, &target->shape, &hit))
        return nearest_approach(moving, motion, 1, target) < nearest_allowed - MILLIMETRE ? "a missed hit" : NULL;

    specimen stopped = specimen_moved(*moving, itg_scale(motion, hit.fraction));
    if (!(hit.fraction >= 0 && hit.fraction <= 1 && fabsf(hit.distance - nearest_allowed) < 2e-4f))
        return "the fraction or the distance is out of range";
    if (!(fabsf(distance_after(moving, motion, hit.fraction, target) - nearest_allowed) < 2e-4f))
        return "it does not stop at the skin";
    if (!(fabs(oracle_gap(target, &stopped, hit.normal) - hit.distance) < 2e-4 && itg_dot(hit.normal, motion) < 0))
        return "the normal does not part them, against the motion";
    return oracle_contains(target, hit.point) ? NULL : "the point is not on the target";
}

static const char *check_sweep(const specimen *a, const specimen *b, itg_random *random) {
    static const itg_vec3 axes[3] = {{4, 0, 0}, {0, -4, 0}, {0, 0, 4}};
    itg_vec3 motion = itg_random_below(random, 2) ? random_vector(random, 4) : axes[itg_random_below(random, 3)];
    float skin = itg_random_below(random, 2) ? 0 : 0.01f;
    specimen start = specimen_moved(*a, itg_scale(motion, itg_random_below(random, 3) ? -0.75f : 0));
    return judge_sweep(&start, motion, skin, b);
}

TEST(every_pair_is_swept_to_its_first_touch) {
    for_every_pair(repeats(20), check_sweep);
}

static const char *check_ray(const specimen *a, const specimen *b, itg_random *random) {
    itg_vec3 aim = itg_shape_distance(&a->shape, &b->shape).on_b;
    aim = itg_random_below(random, 2) ? itg_add(aim, random_vector(random, 0.3f)) : b->pose.origin;
    itg_ray ray = {.direction = itg_random_below(random, 4) ? random_direction(random) : itg_v3(0, -1, 0), .length = 4};
    ray.origin = itg_add_scaled(aim, ray.direction, -itg_random_range(random, 0, 5));

    specimen tip = specimen_point(ray.origin);
    itg_ray_hit hit;
    if (!itg_cast_ray(&ray, &b->shape, &hit))
        return nearest_approach(&tip, ray.direction, ray.length, b) < -MILLIMETRE ? "a missed hit" : NULL;
    if (!oracle_contains(b, hit.point) || !(hit.distance >= 0 && hit.distance <= ray.length))
        return "a false hit";
    if (hit.inside)
        return hit.distance == 0 ? NULL : "it began inside, yet travelled";

    tip = specimen_point(hit.point);
    return fabs(oracle_gap(b, &tip, hit.normal)) <= MILLIMETRE && itg_dot(hit.normal, ray.direction) <= 0
               ? NULL
               : "the normal is not the surface's, facing the ray";
}

TEST(a_ray_meets_every_shape_at_its_surface) {
    for_every_pair(repeats(20), check_ray);
}

TEST(shapes_without_thickness_stop_rays_and_points) {
    const itg_vec3 corners[] = {{-3, 0, -3}, {3, 0, -3}, {0, 0, 3}};
    itg_hull *hull = itg_hull_new(corners, 3, NULL);
    itg_affine flattened = {{1, 0, 0}, {0, 0, 0}, {0, 0, 1}};
    itg_shape sheets[] = {itg_triangle_shape(&ITG_AFFINE_IDENTITY, corners[0], corners[1], corners[2]),
                          itg_hull_shape(&ITG_AFFINE_IDENTITY, hull), itg_box_shape(&flattened, itg_v3(1, 1, 1)),
                          itg_sphere_shape(&flattened, 1)};

    for (int i = 0; i < 8; i++) {
        itg_vec3 up = {0, i % 2 ? 1 : -1, 0};
        itg_ray ray = {itg_add_scaled(itg_v3(0.1f, 0, 0.2f), up, 2), itg_negate(up), INFINITY};
        itg_ray_hit hit;
        assert_true(itg_cast_ray(&ray, &sheets[i / 2], &hit));
        assert_near(hit.distance, 2, 1e-6);
        assert_vec3_near(hit.normal, up, 0);

        itg_shape tip = itg_point_shape(ray.origin);
        itg_sweep_hit swept;
        assert_true(itg_cast_shape(&tip, itg_scale(ray.direction, 4), 0, &sheets[i / 2], &swept));
        assert_near(swept.fraction, 0.5, 1e-6);

        ray.origin.x = 4;
        assert_false(itg_cast_ray(&ray, &sheets[i / 2], &hit));
    }
    itg_hull_free(hull);
}

TEST(a_ray_hits_a_very_thin_hull_only_within_its_rim) {
    itg_random random = {61};
    for (int i = 0; i < repeats(3000); i++) {
        itg_affine pose = random_pose(&random, 5, false);
        pose.y = itg_scale(pose.y, ldexpf(1, -8 - i % 14));
        itg_vec3 points[12];
        for (int k = 0; k < 12; k++)
            points[k] = itg_affine_point(&pose, random_vector(&random, 1));
        itg_hull *hull = itg_hull_new(points, 12, NULL);
        itg_shape shape = itg_hull_shape(&ITG_AFFINE_IDENTITY, hull);

        for (int k = 0; k < 6; k++) {
            itg_vec3 aim = k ? itg_affine_point(&pose, random_vector(&random, 1.3f))
                             : itg_mix(points[0], itg_mix(points[1], points[2], 0.5f), 0.6f);
            itg_vec3 direction = random_direction(&random);
            itg_ray_hit hit;
            if (itg_cast_ray(&(itg_ray){itg_add_scaled(aim, direction, -3), direction, 9}, &shape, &hit))
                assert_near(itg_point_distance(&shape, hit.point).distance, 0, 1e-4);
            else
                assert_int_not_equal(k, 0);
        }
        itg_hull_free(hull);
    }
}

TEST(a_shape_slides_over_a_seam_but_not_into_a_step) {
    for (int i = 0; i < 4; i++) {
        float skin = i % 2 ? 0.01f : 0;
        itg_affine pose = ITG_AFFINE_IDENTITY, floor = ITG_AFFINE_IDENTITY;
        pose.origin = itg_v3(198, 0.75f + skin, 0);
        floor.origin = itg_v3(199.5f, -0.5f, 0);
        itg_shape hero =
            i < 2 ? itg_box_shape(&pose, itg_v3(0.375f, 0.75f, 0.375f)) : itg_capsule_shape(&pose, 0.375f, 0.375f);
        itg_shape next = itg_box_shape(&floor, itg_v3(0.5f, 0.5f, 0.5f));

        itg_sweep_hit hit;
        assert_false(itg_cast_shape(&hero, itg_v3(3, 0, 0), skin, &next, &hit));

        hero.frame.origin.x = 199.5f;
        assert_false(itg_cast_shape(&hero, itg_v3(1, 0.1f, 0), skin, &next, &hit));
        assert_true(itg_cast_shape(&hero, itg_v3(1, -0.1f, 0), skin, &next, &hit));
        assert_near(hit.fraction, 0, 1e-5);
        assert_vec3_near(hit.normal, itg_v3(0, 1, 0), 0);

        hero.frame.origin.x = 198;
        next.frame.origin.y += 0.001f;
        assert_true(itg_cast_shape(&hero, itg_v3(3, 0, 0), skin, &next, &hit));
    }
}
