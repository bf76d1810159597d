#include "core/assets/mesh_draft.h"

#include "core/assets/outline.h"
#include "core/assets/store.h"
#include "core/base/hash.h"
#include "core/base/map.h"
#include "support/test.h"

static itg_draft draft_of(const itg_vec3 *points, int count) {
    itg_store *store = itg_store_new();
    const itg_brush_mesh *mesh =
        itg_mesh_of_outline(store, itg_store_put(store, points, sizeof *points * (size_t)count), NULL);
    require(mesh);
    itg_draft draft = itg_draft_of(mesh);
    itg_store_free(store);
    return draft;
}

static itg_draft square(void) {
    return draft_of((itg_vec3[]){{0, 0}, {8, 0}, {8, 8}, {0, 8}}, 4);
}

/* Also checks that every face has area, that ids are unique, and that no two faces run the same way along an edge. */
static double area(const itg_draft *draft) {
    itg_map seen = {0};
    double sum = 0;
    itg_each (vertex, &draft->vertices)
        assert_int_equal(itg_map_put(&seen, itg_hash_pair(1, vertex->id))->number++, 0);
    itg_each (face, &draft->faces) {
        const int *c = face->corners;
        double twice = itg_winding(itg_draft_position(draft, c[0]), itg_draft_position(draft, c[1]),
                                   itg_draft_position(draft, c[2]));
        assert_true(twice > 0);
        sum += twice / 2;
        assert_int_equal(itg_map_put(&seen, itg_hash_pair(2, face->id))->number++, 0);
        for (int i = 0; i < 3; i++)
            assert_int_equal(itg_map_put(&seen, itg_hash_pair(3 + c[i], c[(i + 1) % 3]))->number++, 0);
    }
    itg_map_free(&seen);
    return sum;
}

static bool in_triangle(itg_vec3 a, itg_vec3 b, itg_vec3 c, itg_vec3 point) {
    double sign = itg_winding(a, b, c);
    return sign * itg_winding(a, b, point) >= 0 && sign * itg_winding(b, c, point) >= 0 &&
           sign * itg_winding(c, a, point) >= 0;
}

static int cover(const itg_draft *draft, itg_vec3 point) {
    int count = 0;
    itg_each (face, &draft->faces)
        count += in_triangle(itg_draft_position(draft, face->corners[0]), itg_draft_position(draft, face->corners[1]),
                             itg_draft_position(draft, face->corners[2]), point);
    return count;
}

static itg_vec3 random_point(itg_random *random, bool on_grid) {
    itg_vec3 point = {itg_random_range(random, -1, 9), itg_random_range(random, -1, 9), 0};
    return on_grid ? itg_v3(floorf(point.x), floorf(point.y), 0) : point;
}

TEST(inserting_splitting_and_turning_keep_the_area_and_the_texture) {
    itg_random random = {1};
    itg_draft draft = square();
    itg_each (each, &draft.vertices)
        each->vertex.uv = itg_scale2(itg_xy(each->vertex.position), 0.125f);

    for (int i = 0; i < 150; i++) {
        itg_draft_face face = draft.faces.items[itg_random_below(&random, draft.faces.count)];
        if (i % 3 == 0)
            itg_draft_insert(&draft, itg_xy(random_point(&random, i % 2)));
        else if (i % 3 == 1)
            itg_draft_split_edge(&draft, face.corners[0], face.corners[1], 0.5f);
        else
            itg_draft_turn_edge(&draft, face.corners[1], face.corners[2]);
        assert_near(area(&draft), 64, 1e-3);
    }
    assert_true(draft.vertices.count > 60);
    itg_each (each, &draft.vertices)
        assert_vec3_near(itg_v3(each->vertex.uv.x * 8, each->vertex.uv.y * 8, 0), each->vertex.position, 1e-3);
    itg_draft_free(&draft);
}

TEST(holes_take_exactly_what_they_cover) {
    enum { HOLES = 4 };
    itg_random random = {2};
    for (int round = 0; round < 200; round++) {
        itg_draft draft = square();
        itg_vec3 holes[HOLES][3];
        for (int i = 0; i < HOLES; i++) {
            do {
                for (int corner = 0; corner < 3; corner++)
                    holes[i][corner] = random_point(&random, round % 2);
            } while (!itg_outline_check(holes[i], 3, NULL));
            itg_draft_cut(&draft, holes[i], 3, NULL);
            itg_draft_prune(&draft);
        }

        area(&draft);
        int wrong = 0;
        for (int probe = 0; probe < 100; probe++) {
            itg_vec3 point = random_point(&random, false);
            bool solid = point.x > 0 && point.x < 8 && point.y > 0 && point.y < 8;
            for (int i = 0; i < HOLES; i++)
                solid &= !in_triangle(holes[i][0], holes[i][1], holes[i][2], point);
            wrong += cover(&draft, point) != solid;
        }
        assert_in_range(wrong, 0, 1); /* one may fall within the tolerance of an edge */
        itg_draft_free(&draft);
    }
}

TEST(a_window_adds_only_its_corners_and_a_notch_is_still_an_outline) {
    itg_draft_indices ring = {0};
    itg_draft draft = square();
    assert_true(itg_draft_cut(&draft, (itg_vec3[]){{2, 3}, {5, 3}, {5, 7}, {2, 7}}, 4, NULL));
    itg_draft_prune(&draft);
    assert_near(area(&draft), 64 - 12, 1e-4);
    assert_int_equal(draft.vertices.count, 8);
    assert_false(itg_draft_outline(&draft, &ring));
    assert_false(itg_draft_cut(&draft, (itg_vec3[]){{3, 4}, {4, 4}, {4, 5}}, 3, NULL));
    itg_draft_free(&draft);

    draft = square();
    assert_true(itg_draft_cut(&draft, (itg_vec3[]){{2, 5}, {4, 5}, {4, 9}, {2, 9}}, 4, NULL));
    itg_draft_prune(&draft);
    assert_true(itg_draft_outline(&draft, &ring));
    assert_int_equal(ring.count, 8);
    itg_array_free(&ring);
    itg_draft_free(&draft);
}

TEST(a_clockwise_outline_keeps_its_order) {
    itg_draft_indices ring = {0};
    itg_draft draft = draft_of((itg_vec3[]){{0, 0}, {0, 8}, {8, 8}, {8, 0}}, 4);
    itg_draft_insert(&draft, itg_v2(4, 8));
    assert_true(itg_draft_outline(&draft, &ring));
    assert_memory_equal(ring.items, ((int[]){0, 1, 4, 2, 3}), 5 * sizeof(int));
    itg_array_free(&ring);
    itg_draft_free(&draft);
}

TEST(triangles_join_the_mesh_and_never_overlap_it) {
    itg_error error;
    itg_draft draft = square();
    assert_false(itg_draft_add_triangle(&draft, (itg_vec2[]){{7, 7}, {9, 7}, {9, 9}}, &error));
    assert_contains(error.message, "overlap");
    assert_false(itg_draft_add_triangle(&draft, (itg_vec2[]){{9, 0}, {10, 0}, {11, 0}}, &error));
    assert_contains(error.message, "no area");

    assert_ok(itg_draft_add_triangle(&draft, (itg_vec2[]){{8, 0}, {8, 4}, {10, 0}}, &error), error);
    assert_near(area(&draft), 68, 1e-4);
    assert_int_equal(draft.vertices.count, 6);
    itg_draft_free(&draft);
}

TEST(welding_undoes_detaching_and_collapses_an_edge) {
    itg_draft draft = square();
    itg_draft_insert(&draft, itg_v2(2, 3));
    int copy = itg_draft_detach(&draft, 4, (int[]){draft.faces.count - 1}, 1);
    assert_int_equal(copy, 5);
    itg_draft_weld(&draft, (int[]){4, copy}, 2);
    itg_draft_prune(&draft);
    assert_int_equal(draft.vertices.count, 5);
    assert_near(area(&draft), 64, 1e-4);
    itg_draft_free(&draft);

    draft = square();
    itg_draft_weld(&draft, (int[]){2, 3}, 2);
    assert_near(area(&draft), 32, 1e-4);
    assert_vec3_near(itg_draft_position(&draft, 2), itg_v3(4, 8, 0), 0);
    itg_draft_free(&draft);
}
