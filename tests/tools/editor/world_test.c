#include "support/editor.h"

#include "sim/places/door.h"
#include "sim/places/places.h"

static itg_aabb bounds_of(const test_editor *t, const char *name) {
    const itg_sector *sector = itg_atlas_find(itg_document_atlas(t->engine->document), itg_name(name));
    require(sector);
    return sector->bounds;
}

static void drag(test_editor *t, float x, float y, float to_x, float to_y) {
    test_drag(t, test_pixel_at(t, x, y), test_pixel_at(t, to_x, to_y));
}

TEST(sectors_are_drawn_arranged_and_linked_with_the_mouse_and_all_of_it_undone) {
    test_editor t = test_editor_open(NULL, false);
    uint64_t untouched = test_saved_bytes(&t);
    itg_editor_run(t.editor, "Arrange the world");
    drag(&t, -10, -4, -2, 2);
    drag(&t, 2, -3, 8, 3);
    itg_id west = test_add(t.engine, 0, "{'position': [-4, 0], 'door': {}}");
    itg_id east = test_add(t.engine, 0, "{'position': [4, 0], 'door': {}}");

    /* It comes near enough to be drawn to its neighbour's edge. */
    drag(&t, 6, -2, 2.1f, -2);
    assert_near(bounds_of(&t, "sector-2").min.x, -2, 1e-4);
    assert_near(test_origin(&t, east).x, 0, 1e-4);
    drag(&t, -9.95f, -3.95f, -12, -5);
    assert_near(bounds_of(&t, "sector").min.y, -5, 1e-3);
    assert_near(test_origin(&t, west).x, -4, 0);

    itg_door door;
    drag(&t, -4, 0, 0, 0);
    require(itg_document_component(t.engine->document, east, &itg_door_type, &door));
    assert_true(door.to.id == west && door.sector == itg_name("sector"));

    test_move(&t, test_pixel_at(&t, 3, 2));
    test_key(&t, 0, ITG_KEY_DELETE);
    assert_false(itg_node_with_id(t.engine->world, east).slot);
    while (itg_document_undo(t.engine->document))
        test_frame(&t);
    assert_int_equal(test_saved_bytes(&t), untouched);
    test_editor_close(&t);
}

TEST(a_dormant_sector_shows_while_the_editor_looks_at_it) {
    test_editor t = test_editor_open(NULL, false);
    itg_error error;
    itg_aabb far = itg_flat_bounds((itg_rect){500, -10, 40, 20});
    assert_ok(itg_document_add_sector(t.engine->document, "main", "far", far, &error), error);
    test_add(t.engine, 0, "{'name': 'player'}");
    itg_id statue = test_add(t.engine, 0, "{'position': [510, 0]}");
    test_step(t.engine, ITG_TICKS_TO_LINGER + 1);
    assert_false(itg_node_with_id(t.engine->world, statue).slot);

    itg_editor_run(t.editor, "Arrange the world");
    test_frame(&t);
    test_step(t.engine, ITG_TICKS_TO_LINGER + 1);
    assert_true(itg_node_with_id(t.engine->world, statue).slot);
    itg_editor_set_open(t.editor, false);
    test_step(t.engine, ITG_TICKS_TO_LINGER + 1);
    assert_false(itg_node_with_id(t.engine->world, statue).slot);
    test_editor_close(&t);
}

static const char *sector_of(const test_editor *t, itg_id id) {
    return itg_sector_name(itg_document_atlas(t->engine->document), itg_document_sector_of(t->engine->document, id));
}

TEST(a_branch_moves_between_sectors_with_its_ids_and_its_place) {
    test_editor t = test_editor_open(NULL, true);
    itg_document *document = t.engine->document;
    itg_error error;
    assert_ok(itg_document_add_sector(document, "main", "east", itg_flat_bounds((itg_rect){5, -10, 40, 20}), &error),
              error);
    itg_id layer = test_add(t.engine, 0, "{'position': [1, 1]}"), lamp = test_add(t.engine, 0, "{'position': [9, 2]}");
    test_add(t.engine, lamp, "{'name': 'flame', 'position': [0, 1]}");
    assert_ok(itg_document_make_prefab(document, lamp, "prefabs/lamp.json", &error), error);
    int count;
    itg_id flame = itg_document_children(document, lamp, &count)[0],
           moth = test_add(t.engine, flame, "{'position': [1, 0]}");
    assert_string_equal(sector_of(&t, moth), "east");
    uint64_t before = test_saved_bytes(&t);

    assert_ok(itg_document_move(document, lamp, layer, 0, &error), error);
    test_frame(&t);
    assert_string_equal(sector_of(&t, moth), "main");
    assert_vec3_near(test_origin(&t, moth), itg_v3(10, 3, 0), 1e-6);
    assert_vec3_near(itg_world_position(t.engine->world, itg_node_with_id(t.engine->world, moth)), itg_v3(10, 3, 0),
                     1e-6);

    assert_false(itg_document_set_sector(document, flame, "east", &error));
    assert_false(itg_document_set_sector(document, lamp, "eats", &error));
    assert_contains(error.message, "east");
    assert_ok(itg_document_set_sector(document, layer, "east", &error), error);
    assert_string_equal(sector_of(&t, moth), "east");

    itg_document_undo(document);
    itg_document_undo(document);
    test_frame(&t);
    assert_int_equal(test_saved_bytes(&t), before);
    assert_vec3_near(itg_world_position(t.engine->world, itg_node_with_id(t.engine->world, moth)), itg_v3(10, 3, 0),
                     1e-6);
    test_editor_close(&t);
}

TEST(what_bears_on_the_whole_level_is_added_to_the_sector_that_is_always_loaded) {
    static const struct {
        const char *command, *sector;
    } cases[] = {{"Add an environment", "main"},
                 {"Add wind and rain", "main"},
                 {"Add a sun", "main"},
                 {"Add a room", "here"},
                 {"Add a door", "here"}};
    test_editor t = test_editor_open(NULL, false);
    itg_error error;
    itg_aabb here = itg_flat_bounds((itg_rect){-50, -50, 100, 100});
    assert_ok(itg_document_add_sector(t.engine->document, "main", "here", here, &error), error);
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_editor_run(t.editor, cases[i].command);
        test_frame(&t);
        require(t.editor->owners.count == 1);
        itg_id added = t.editor->owners.items[0];
        assert_string_equal(sector_of(&t, added), cases[i].sector);
        itg_document_undo(t.engine->document);
        assert_null(itg_document_node(t.engine->document, added));
    }
    test_editor_close(&t);
}
