/* Seeded random gestures and keys, over the viewport and the panels, while the game runs. */
#include "core/base/hash.h"
#include "support/editor.h"

enum { SEEDS = 6, ACTIONS = 250 };

static itg_path furnished_game(void) {
    test_editor t = test_editor_open(NULL, false);
    test_block(&t, -9, -5, 18, 2);
    test_block(&t, -4, 0, 3, 3);
    test_block(&t, -1, 0, 3, 3);
    itg_id layer = test_add(t.engine, 0, "{'position': [0, 0, -2], 'layer': {'parallax': 0.5}}");
    test_add(t.engine, layer,
             "{'angle': 30, 'scale': [-1, 2], 'brush': {'points': [[0, 0], [5, 0], [3, 1], [5, 3], [0, 3]]}}");
    test_add(t.engine, 0,
             "{'position': [4, 3], 'brush': {'mesh': {'vertices': [{'id': 1, 'position': [0, 0]}, {'id': 3, "
             "'position': [3, 0]}, {'id': 7, 'position': [0, 3]}, {'id': 8, 'position': [3, 3]}], 'faces': [{'id': "
             "1, 'corners': [1, 3, 7]}, {'id': 2, 'corners': [3, 8, 7]}]}}}");
    test_add(t.engine, 0, "{'name': 'player', 'position': [5, 0], 'box_collider': {}, 'mover': {}}");
    test_add(t.engine, 0, "{'screen': true, 'position': [400, 150], 'text': {'text': 'score', 'size': 40}}");

    itg_id crate = test_add(t.engine, 0, "{'position': [-6, 4], 'body': {}, 'box_collider': {}}");
    test_add(t.engine, crate, "{'brush': {'points': [[0, 0], [1, 0], [0, 1]], 'solid': false}}");
    require(itg_document_make_prefab(t.engine->document, crate, "prefabs/crate.json", NULL));

    test_saved_bytes(&t);
    itg_path folder = t.folder;
    test_editor_close(&t);
    return folder;
}

/* On a handle as often as not, and now and then on a side panel. */
static itg_vec2 random_place(const test_editor *t, itg_random *random) {
    const itg_handle_set *set = &t->editor->viewport.handles;
    int choice = itg_random_below(random, 8);
    if (choice < 4 && set->groups.count > 0) {
        const itg_handle_group *group = &set->groups.items[itg_random_below(random, set->groups.count)];
        itg_vec2 point = group->count
                             ? set->handles.items[group->first + itg_random_below(random, group->count)].points[0]
                             : t->mouse;
        if (point.x > 260 && point.x < 980 && point.y > 40 && point.y < 690)
            return point;
    }
    float x = choice < 6 ? itg_random_range(random, 260, 980) : itg_random_range(random, 0, 1280);
    return itg_v2(x, itg_random_range(random, 40, 690));
}

static void random_key(test_editor *t, itg_random *random) {
    static const itg_key bare[] = {ITG_KEY_1,    ITG_KEY_1,      ITG_KEY_2,      ITG_KEY_3,     ITG_KEY_4, ITG_KEY_V,
                                   ITG_KEY_V,    ITG_KEY_R,      ITG_KEY_E,      ITG_KEY_B,     ITG_KEY_X, ITG_KEY_N,
                                   ITG_KEY_K,    ITG_KEY_U,      ITG_KEY_P,      ITG_KEY_Z,     ITG_KEY_C, ITG_KEY_H,
                                   ITG_KEY_LEFT, ITG_KEY_DELETE, ITG_KEY_ESCAPE, ITG_KEY_ENTER, ITG_KEY_Y, ITG_KEY_J,
                                   ITG_KEY_O,    ITG_KEY_M};
    static const itg_key with_ctrl[] = {ITG_KEY_Z, ITG_KEY_Z, ITG_KEY_Y, ITG_KEY_A, ITG_KEY_C,
                                        ITG_KEY_V, ITG_KEY_D, ITG_KEY_G, ITG_KEY_UP};
    t->held = 0;
    if (itg_random_below(random, 3) == 0)
        test_key(t, ITG_CTRL, with_ctrl[itg_random_below(random, ITG_COUNT(with_ctrl))]);
    else
        test_key(t, 0, bare[itg_random_below(random, ITG_COUNT(bare))]);
}

static void random_action(test_editor *t, itg_random *random) {
    static const unsigned modifiers[] = {0, 0, ITG_SHIFT, ITG_CTRL};
    int choice = itg_random_below(random, 10);
    t->held = modifiers[itg_random_below(random, ITG_COUNT(modifiers))];
    if (choice < 3) {
        random_key(t, random);
        return;
    }

    test_press(t, random_place(t, random));
    for (int i = 5; i < choice; i++) {
        float across = itg_random_range(random, -50, 50);
        test_move(t, itg_add2(t->mouse, itg_v2(across, itg_random_range(random, -50, 50))));
        if (itg_random_below(random, 12) == 0)
            random_key(t, random);
    }
    test_release(t);
    if (choice == 3)
        test_type(t, "7");

    /* What a dialog does, such as making a level, is not all meant to be undone. */
    t->editor->dialog = NULL;
}

/* The stage and its handles, kept up piece by piece, are those that a fresh start gives. */
static void expect_nothing_stale(test_editor *t) {
    itg_stage fresh;
    itg_editor_refresh(t->editor);
    itg_stage_init(&fresh, t->engine);
    itg_stage_refresh(&fresh);

    assert_int_equal(fresh.pieces.count, t->editor->stage.pieces.count);
    for (int i = 0; i < fresh.pieces.count; i++) {
        const itg_piece *kept = &t->editor->stage.pieces.items[i], *wanted = &fresh.pieces.items[i];
        assert_int_equal(kept->id, wanted->id);
        assert_int_equal(kept->shape, wanted->shape);
        assert_memory_equal(&kept->matrix, &wanted->matrix, sizeof kept->matrix);
    }
    itg_each (key, &t->editor->selection) {
        const itg_piece *piece = itg_stage_piece(&fresh, key->owner);
        require(piece);
        for (uint32_t i = 0; i < key->kind; i++)
            require(piece->mesh && itg_mesh_vertex(piece->mesh, key->vertices[i]) >= 0);
    }
    itg_stage_free(&fresh);
}

TEST(random_gestures_all_undone_give_the_original_bytes_and_redone_the_edited_ones) {
    const char *more = getenv("ITG_SEEDS");
    int seeds = more ? (int)strtol(more, NULL, 10) : SEEDS, all_steps = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        test_editor t = test_editor_open(furnished_game().text, true);
        uint64_t original = test_saved_bytes(&t);
        itg_random random = {(uint64_t)seed};
        for (int i = 0; i < ACTIONS; i++) {
            random_action(&t, &random);
            expect_nothing_stale(&t);
        }

        itg_editor_settle(t.editor);
        uint64_t edited = test_saved_bytes(&t);
        int steps = 0;
        while (itg_editor_run(t.editor, "Undo"))
            steps++;
        all_steps += edited != original ? steps : 0;
        assert_int_equal(test_saved_bytes(&t), original);

        while (steps-- > 0)
            assert_true(itg_editor_run(t.editor, "Redo"));
        assert_int_equal(test_saved_bytes(&t), edited);
        test_editor_close(&t);
    }
    require(all_steps > 40 * seeds);
}
