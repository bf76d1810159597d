#include "integral/weather.h"
#include "support/editor.h"

/* Through five places at one height, from x = -3 to 3. It leaves the button down. */
static void stroke(test_editor *t, float y) {
    test_press(t, test_pixel_at(t, -3, y));
    for (int i = 1; i <= 4; i++)
        test_move(t, test_pixel_at(t, -3 + 1.5f * (float)i, y + 0.1f * (float)(i % 2)));
}

/* Of the only one of its type. */
static void assert_line(const test_editor *t, const itg_component_type *type, itg_vec3 from, itg_vec3 to, int count) {
    itg_components all = itg_all(t->engine->world, type);
    require(all.count == 1);
    itg_bytes line = itg_store_get(t->editor->store, ((const itg_foliage *)all.items)->points);
    require(line.size == (size_t)count * sizeof(itg_vec3));

    itg_vec3 origin = itg_world_position(t->engine->world, all.nodes[0]);
    assert_vec3_near(origin, from, 0.01);
    assert_vec3_near(itg_add(origin, ((const itg_vec3 *)line.data)[count - 1]), to, 0.01);
}

TEST(a_stroke_clings_to_the_ground_and_is_one_undo_step) {
    test_editor t = test_editor_open(NULL, false);
    test_block(&t, -5, -2, 10, 2);
    uint64_t before = test_saved_bytes(&t);

    test_key(&t, 0, ITG_KEY_Q);
    stroke(&t, 0.3f);
    test_release(&t);
    assert_line(&t, &itg_grass_type, itg_v3(-3, 0, 0), itg_v3(3, 0, 0), 2);

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(vines_cling_to_a_ceiling_and_a_click_plants_one_tree) {
    test_editor t = test_editor_open(NULL, false);
    test_block(&t, -5, -2, 10, 2);
    itg_editor_run(t.editor, "Plant vines");
    stroke(&t, -2.3f);
    test_release(&t);
    assert_line(&t, &itg_vines_type, itg_v3(-3, -2, 0), itg_v3(3, -2, 0), 2);

    itg_editor_run(t.editor, "Plant trees");
    test_click(&t, test_pixel_at(&t, 2, -0.2f));
    assert_line(&t, &itg_trees_type, itg_v3(2, 0, -0.2f), itg_v3(2, 0, -0.2f), 1);
    test_editor_close(&t);
}

TEST(plants_grow_during_a_stroke_and_escape_takes_them_back) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_Q);
    stroke(&t, 2);
    assert_line(&t, &itg_grass_type, itg_v3(-3, 2, 0), itg_v3(3, 2, 0), 5);

    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_release(&t);
    assert_int_equal(itg_all(t.engine->world, &itg_grass_type).count, 0);
    test_editor_close(&t);
}
