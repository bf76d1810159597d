#include "integral/light.h"
#include "integral/weather.h"
#include "sim/places/room.h"
#include "support/editor.h"
#include "tools/editor/selecting.h"

static itg_id add_selected(test_editor *t, const char *components) {
    itg_id id = test_add(t->engine, 0, "{'position': [1, 1], %s}", components);
    itg_editor_select_nodes(t->editor, &id, 1);
    test_frame(t);
    return id;
}

/* Both places are measured from the node. */
static void drag(test_editor *t, float from_x, float from_y, float to_x, float to_y) {
    test_drag(t, test_pixel_at(t, 1 + from_x, 1 + from_y), test_pixel_at(t, 1 + to_x, 1 + to_y));
}

static const void *live(const test_editor *t, itg_id id, const itg_component_type *type) {
    return itg_get(t->engine->world, itg_node_with_id(t->engine->world, id), type);
}

TEST(an_emitters_dials_set_its_fields_each_in_one_undo_step) {
    test_editor t = test_editor_open(NULL, false);
    itg_id id = add_selected(&t, "'particles': {'velocity': [0, 6, 0], 'spread': 180}");
    uint64_t before = test_saved_bytes(&t);

    drag(&t, 2.1f, 0, 2, 2);
    drag(&t, 0, 3, -2, 0);
    drag(&t, 0.5f, 0, 1.5f, -1);
    const itg_particles *emitter = live(&t, id, &itg_particles_type);
    assert_near(emitter->spread, 90, 1);
    assert_vec3_near(emitter->velocity, itg_v3(-4, 0, 0), 0.01);
    assert_vec3_near(emitter->area, itg_v3(3, 2, 0), 0.01);
    assert_vec3_near(test_origin(&t, id), itg_v3(1, 1, 0), 0);

    for (int i = 0; i < 3; i++)
        test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(a_drag_shows_as_it_goes_and_escape_takes_it_back) {
    test_editor t = test_editor_open(NULL, false);
    itg_id id = add_selected(&t, "'scale': 2, 'light': {'radius': 3}");
    test_press(&t, test_pixel_at(&t, 4, 1));
    test_move(&t, test_pixel_at(&t, 1, 6));
    assert_near(((const itg_light *)live(&t, id, &itg_light_type))->radius, 5, 0.01);

    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_move(&t, test_pixel_at(&t, 2, 7));
    test_release(&t);
    assert_near(((const itg_light *)live(&t, id, &itg_light_type))->radius, 3, 0);
    assert_int_equal(t.editor->owners.count, 1);

    drag(&t, 0, 0, 2, 0);
    assert_vec3_near(test_origin(&t, id), itg_v3(3, 1, 0), 0.01);
    test_editor_close(&t);
}

TEST(dials_aim_a_spot_and_size_a_room) {
    test_editor t = test_editor_open(NULL, false);
    itg_id id = add_selected(&t, "'light': {'kind': 'spot', 'radius': 4, 'direction': [1, 0, 0]}");
    drag(&t, 4, 0, 0, -5);
    const itg_light *light = live(&t, id, &itg_light_type);
    assert_vec3_near(light->direction, itg_v3(0, -1, 0), 0.01);
    assert_near(light->radius, 5, 0.01);

    id = add_selected(&t, "'room': {'size': [8, 6, 0]}");
    drag(&t, -4, 3, -6, 2);
    assert_vec3_near(((const itg_room *)live(&t, id, &itg_room_type))->size, itg_v3(12, 4, 0), 0.01);
    test_editor_close(&t);
}

TEST(dials_move_a_hedges_points_and_set_its_height) {
    test_editor t = test_editor_open(NULL, false);
    itg_id id = add_selected(&t, "'grass': {'points': [[0, 0], [4, 0]], 'height': 1}");
    drag(&t, 4, 0, 5, 2);
    drag(&t, 0, 1, 1, 2.5f);

    const itg_foliage *grass = live(&t, id, &itg_grass_type);
    const itg_vec3 *points = itg_store_get(t.editor->store, grass->points).data;
    assert_vec3_near(points[1], itg_v3(5, 2, 0), 0.01);
    assert_near(grass->height, 2.5, 0.01);
    test_editor_close(&t);
}
