#include "oracle.h"

#include "core/base/memory.h"
#include "core/geometry/distance.h"
#include "support/test.h"

/* A shuffled grid of 4 x 4 x 4 points, each twice, squeezed into fewer dimensions if asked. */
static itg_hull *hull_of_grid(itg_random *random, const itg_affine *pose, int dimensions) {
    itg_vec3 points[128] = {0}, keep = {dimensions > 0, dimensions > 1, dimensions > 2};
    for (int i = 0; i < 128; i++) {
        int place = itg_random_below(random, i + 1);
        points[i] = points[place];
        points[place] =
            itg_affine_point(pose, itg_mul(keep, itg_v3((float)(i & 3), (float)(i >> 2 & 3), (float)(i >> 4 & 3))));
    }
    return itg_hull_new(points, 128, NULL);
}

TEST(coplanar_collinear_and_equal_points_leave_only_true_corners_and_whole_faces) {
    static const int faces[] = {0, 0, 2, 6};
    itg_random random = {21};
    for (int i = 0; i < repeats(400); i++) {
        int dimensions = i % 4;
        itg_affine pose = i < 20 ? ITG_AFFINE_IDENTITY : random_pose(&random, 20, i % 8 < 4);
        itg_hull *hull = hull_of_grid(&random, &pose, dimensions);

        assert_int_equal(hull->vertex_count, 1 << dimensions);
        assert_int_equal(hull->face_count, faces[dimensions]);
        for (int k = 0; k < hull->face_count; k++)
            assert_int_equal(hull->faces[k].count, 4);
        itg_hull_free(hull);
    }
}

TEST(a_hull_is_closed_and_holds_all_its_points) {
    itg_random random = {22};
    itg_vec3 points[600];
    for (int i = 0; i < 12; i++) {
        for (int k = 0; k < ITG_COUNT(points); k++)
            points[k] = i % 2 ? random_direction(&random) : random_vector(&random, 1);
        itg_hull *hull = itg_hull_new(points, ITG_COUNT(points), NULL);

        int corners = 0;
        for (const itg_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
            corners += face->count;
            for (int k = 0; k < ITG_COUNT(points); k++)
                require(itg_dot(face->normal, points[k]) <= face->offset + 1e-5f);
        }
        assert_int_equal(hull->vertex_count - corners / 2 + hull->face_count, 2);
        itg_hull_free(hull);
    }
}

TEST(bad_points_are_refused_by_name) {
    const itg_vec3 points[] = {{0, 0, 0}, {1, NAN, 0}};
    itg_error error;
    assert_null(itg_hull_new(points, 2, &error));
    assert_string_equal(error.message, "points: point 2 is not finite");
    assert_null(itg_hull_new(points, 0, &error));
    assert_contains(error.message, "points: there are 0");
}
