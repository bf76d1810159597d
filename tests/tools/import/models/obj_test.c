#include "core/base/hash.h"
#include "support/gltf.h"
#include "support/maps.h"
#include "tools/import/models/polygon.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static test_scene *read_text(const char *text) {
    return test_scene_read(test_write(test_folder().text, "model.obj", text));
}

/* Of the triangles that face +Z, less those that face away. */
static float facing_area(const itg_model_mesh *mesh, float *whole) {
    float sum = 0;
    *whole = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        itg_vec3 corners[] = {mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]]};
        sum += itg_polygon_normal(corners, 3).z / 2;
        *whole += itg_length(itg_polygon_normal(corners, 3)) / 2;
    }
    return sum;
}

TEST(a_concave_face_and_one_with_a_bridged_hole_are_covered_exactly) {
    const char *const texts[] = {
        "v 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nv 0 0 0\nf 1 2 3 4 5 6",
        "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5"};
    for (int i = 0; i < 2; i++) {
        test_scene *read = read_text(texts[i]);
        float whole;
        assert_int_equal(read->scene.meshes.items->index_count, i ? 24 : 12);
        assert_near(facing_area(read->scene.meshes.items, &whole), i ? 8 : 5, 1e-5);
        assert_near(whole, i ? 8 : 5, 1e-5);
        test_scene_free(read);
    }
}

TEST(any_star_is_split_with_no_triangle_turned_over) {
    itg_random random = {3};
    for (int round = 0; round < 300; round++) {
        int count = 4 + itg_random_below(&random, 36), triangles[40][3];
        itg_quat turn = itg_quat_from_axis(itg_normalize(itg_v3(1, (float)(round % 5), 2)), 37.0 * round);
        itg_vec3 corners[40];
        for (int i = 0; i < count; i++) {
            itg_vec2 at = itg_scale2(itg_direction(360.0 * i / count), itg_random_range(&random, 0.2f, 3));
            corners[i] = itg_rotate(turn, itg_v3(at.x, at.y, 0));
        }

        itg_polygon_split(corners, count, triangles);
        float area = 0;
        for (int i = 0; i < count - 2; i++)
            area += itg_length(itg_polygon_normal(
                (const itg_vec3[]){corners[triangles[i][0]], corners[triangles[i][1]], corners[triangles[i][2]]}, 3));
        assert_near(area, itg_length(itg_polygon_normal(corners, count)), 1e-3);
    }
}

TEST(negative_indices_continued_lines_comments_and_any_line_ending) {
    test_scene *read = read_text("\xef\xbb\xbf# made by hand \\\r\nv 0 0 0\rv +2 0 \\\r\n 0 # a corner\nv\t0 2e0 0 1\n"
                                 "vt 0.25 1\nvn 0 1 0\no first thing\nf -3/1/1 \\\n -2//1 -1/-1\no second\nf 1 2 3");
    assert_int_equal(read->scene.nodes.count, 2);
    assert_string_equal(read->scene.nodes.items[0].name, "first thing");

    const itg_model_mesh *mesh = read->scene.meshes.items;
    assert_vec3_near(mesh->bounds.max, itg_v3(2, 2, 0), 0);
    assert_vec3_near(itg_v3(mesh->uvs[0][0].x, mesh->uvs[0][0].y, 0), itg_v3(0.25f, 0, 0), 0);
    assert_vec3_near(mesh->normals[1], itg_v3(0, 1, 0), 0);
    assert_vec3_near(mesh->normals[2], itg_v3(0, 0, 1), 0);
    test_scene_free(read);
}

TEST(a_smoothing_group_shares_its_normals) {
    test_scene *flat = read_text(SQUARE "v 0 0 1\nf 1 2 4\nf 1 4 5\n"),
               *smooth = read_text(SQUARE "v 0 0 1\ns 1\nf 1 2 4\nf 1 4 5\n");
    assert_int_equal(flat->scene.meshes.items->vertex_count, 6);
    assert_int_equal(smooth->scene.meshes.items->vertex_count, 4);
    assert_vec3_near(smooth->scene.meshes.items->normals[0], itg_normalize(itg_v3(1, 0, 1)), 1e-6);
    test_scene_free(flat);
    test_scene_free(smooth);
}

TEST(materials_may_be_unnamed_and_name_their_maps_with_backslashes_and_options) {
    itg_path folder = test_folder();
    test_write(folder.text, "art/my things.mtl",
               "newmtl\nKd 1 0 0\nd 0.5\nnewmtl Material #2\nKd 0 0 0\nKe 0 4 0\nPm 1\n"
               "map_Kd -s 2 2 1 -clamp on ..\\Art\\old wall.png\nbump C:\\maps\\old wall.png\n");
    test_art(folder.text, "art/old wall.png", "22/22");
    test_scene *read = test_scene_read(test_write(
        folder.text, "model.obj", SQUARE "usemtl\nf 1 2 3\nusemtl Material #2\nf 1 3 4\nmtllib art\\my things.mtl\n"));
    const itg_model_part *parts = read->scene.meshes.items->parts;
    const itg_model_material *first = &read->scene.materials.items[parts[0].material];
    const itg_model_material *second = &read->scene.materials.items[parts[1].material];
    require(first->color.r == 1 && first->color.g == 0 && first->color.a == 0.5f &&
            first->alpha_mode == ITG_ALPHA_BLEND);
    require(second->color.r == 1 && second->metallic == 1 && second->emissive.g * second->emissive_strength == 4);
    assert_string_equal(second->maps[ITG_MAP_COLOR].image, "models/model/old wall.png");
    require(second->maps[ITG_MAP_COLOR].scale.x == 2 && second->maps[ITG_MAP_COLOR].wrap_u == ITG_WRAP_CLAMP);
    assert_null(second->maps[ITG_MAP_NORMAL].image);
    assert_int_equal(read->log.warnings, 0);
    test_scene_free(read);
}

TEST(a_missing_mtl_is_one_warning) {
    test_scene *read = read_text("mtllib lost.mtl\n" SQUARE "usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n");
    test_assert_warned(&read->log, "lost.mtl is missing");
    assert_int_equal(read->log.warnings, 1);
    assert_int_equal(read->scene.meshes.items->index_count, 6);
    test_scene_free(read);
}

TEST(a_bad_line_is_named) {
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 5", "bad.obj:5: the face uses vertex 5, but there are 4"},
        {SQUARE "f 1 \\\n2 3\nf 1 2 -5", "bad.obj:7: the face uses vertex -5"},
        {SQUARE "f 0 1 2", "vertex 0"},
        {SQUARE "f 1 2 99999999999999999999", "bad.obj:5: the face uses vertex"},
        {SQUARE "f 1/1 2/1 3/1", "texture coordinate 1"},
        {SQUARE "f 1//1 2 3", "normal 1"},
        {SQUARE "f 1 2 x", "found 'x'"},
        {SQUARE "f 1 2", "three corners"},
        {"v 1,5 2 3", "bad.obj:1: expected a number"},
        {"v 1 nan 3", "found 'nan 3'"},
        {"v 1 2", "expected 3 numbers"},
        {SQUARE, "bad.obj: it has no faces"},
        {"", "bad.obj: it has no faces"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        assert_null(itg_inspect(test_write(test_folder().text, "bad.obj", cases[i][0]).text, &error));
        assert_contains(error.message, cases[i][1]);
    }
}
