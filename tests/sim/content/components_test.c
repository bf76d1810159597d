#include "sim/content/brush.h"
#include "sim/content/text.h"
#include "support/studio.h"

static const itg_brush_mesh *shape_of(const itg_engine *engine, itg_node node) {
    return itg_brush_shape(itg_world_store(engine->world), itg_get(engine->world, node, &itg_brush_type));
}

static double area_within_boundary(const itg_brush_mesh *mesh) {
    double twice = 0;
    for (int i = 0; i < mesh->edge_count; i++)
        twice += itg_cross2(itg_xy(mesh->vertices[mesh->edges[i][0]].position),
                            itg_xy(mesh->vertices[mesh->edges[i][1]].position));
    return twice / 2;
}

TEST(an_outline_becomes_the_same_mesh_with_ids_and_a_boundary) {
    itg_engine *engine = test_engine(NULL);
    itg_node node = test_spawn(engine, ITG_NO_NODE,
                               "{'brush': {'points': [[0, 0], [0, 2], [1, 2], [1, 1], [3, 1], [3, 0], [2, 0]]}}");
    json_t *json = itg_brush_mesh_json(shape_of(engine, node));
    json_t *fields = json_pack("{sOs[]}", "mesh", json, "points");

    for (int form = 0; form < 2; form++) {
        const itg_brush_mesh *mesh = shape_of(engine, node);
        assert_true(mesh->vertex_count == 7 && mesh->face_count == 5 && mesh->edge_count == 7);
        assert_int_equal(mesh->vertex_ids[6], 7);
        assert_near(area_within_boundary(mesh), 4, 0);

        itg_error error;
        assert_ok(itg_attach_described(engine->world, node, &itg_brush_type, fields, &error), error);
    }

    json_t *described = itg_describe(engine->world, node);
    assert_true(itg_json_equal(json_object_get(json_object_get(described, "brush"), "mesh"), json));
    json_decref(described);
    json_decref(fields);
    json_decref(json);
    itg_engine_close(engine);
}

#define TWO_VERTICES "'vertices': [{'id': 1, 'position': [0, 0]}, {'id': 2, 'position': [1, 0]}]"

TEST(bad_content_is_refused_by_the_name_of_its_field) {
    static const char *const cases[][2] = {
        {"'brush': {'points': [[0, 0], [1, 1], [1, 0], [0, 1]]}", "brush.points: the outline crosses itself"},
        {"'brush': {'points': [[0, 0], [1, 1]]}", "brush.points: an outline needs from 3"},
        {"'brush': {'depth': 0}", "brush.depth"},
        {"'brush': {'texture_scale': [1, 0]}", "brush.texture_scale"},
        {"'brush': {'mesh': {" TWO_VERTICES ", 'faces': [{'id': 1, 'corners': [1, 2, 3]}]}}",
         "brush.mesh: face 1: corners: there is no vertex with the id 3"},
        {"'brush': {'mesh': {" TWO_VERTICES ", 'faces': [{'id': 1, 'corners': [1, 2, 1]}]}}",
         "a vertex is named twice"},
        {"'brush': {'mesh': {'vertices': [{'id': 1}]}}", "brush.mesh: vertex 1: 'position' is missing"},
        {"'tilemap': {'tiles': {'rows': [[4, 2, '1 2x']]}}", "tilemap.tiles: row 1: the cell at (5, 2) is '2x'"},
        {"'tilemap': {'tiles': {'rows': [[4, 2, '99999999999']]}}", "tilemap.tiles: row 1"},
        {"'tilemap': {'tiles': {'rows': ['1 2']}}", "tilemap.tiles: row 1: expected [X, Y"},
        {"'tilemap': {'tilesets': ['a'], 'tiles': {'rows': [[0, 0, '1:1']]}}", "tilemap.tiles: a cell uses tileset 1"},
        {"'tilemap': {'tilesets': ['../a']}", "tilemap.tilesets: entry 1"},
        {"'sprite': {'image': 'a', 'tileset': 'b'}", "sprite.tileset"},
        {"'camera': {'height': 0}", "camera.height"},
        {"'camera': {'viewport': [0, 0, 0, 1]}", "camera.viewport"},
        {"'camera': {'far_plane': 0.01}", "camera.far_plane"},
    };
    itg_engine *engine = test_engine(NULL);
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        json_t *description = test_json("{%s}", cases[i][0]);
        itg_error error;
        assert_int_equal(itg_spawn_described(engine->world, ITG_NO_NODE, description, &error).slot, 0);
        assert_contains(error.message, cases[i][1]);
        json_decref(description);
    }
    itg_engine_close(engine);
}

static itg_rect bounds_of(itg_engine *engine, const char *components) {
    itg_aabb box;
    require(itg_content_bounds(engine->world, test_spawn(engine, ITG_NO_NODE, "{%s}", components), &box));
    return (itg_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

TEST(bounds_cover_what_a_node_shows) {
    itg_engine *engine = test_engine(NULL);
    provide_image(engine, "a.png", "RRRR/RRRR");
    assert_rect_near(bounds_of(engine, "'sprite': {'image': 'a.png'}"), 0, -0.125f, -0.0625f, 0.25f, 0.125f);
    assert_rect_near(bounds_of(engine, "'screen': true, 'sprite': {'image': 'a.png', 'origin': 0}"), 0, 0, 0, 4, 2);
    assert_rect_near(bounds_of(engine, "'tilemap': {'tilesets': ['a'], 'tiles': {'rows': [[-3, 2, '1 . 1']]}}"), 0, -3,
                     2, 3, 1);

    itg_vec2 size;
    require(itg_measure_text(engine->world, "Door", &(itg_text_style){.size = 2}, &size, NULL));
    assert_rect_near(bounds_of(engine, "'text': {'text': 'Door', 'size': 2, 'align': 'right'}"), 1e-5, -size.x, -size.y,
                     size.x, size.y);
    assert_false(itg_content_bounds(engine->world, test_spawn(engine, ITG_NO_NODE, "{'brush': {}}"), &(itg_aabb){0}));
    itg_engine_close(engine);
}
