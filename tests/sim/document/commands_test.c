#include "support/document.h"

#include "core/base/hash.h"
#include "sim/document/journal.h"

TEST(a_patch_touches_only_its_field) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_id walker = test_add(engine, 0, "{'probe': {'speed': 60}}");
    test_step(engine, 3);
    test_live_probe(engine, walker)->speed = 30;
    test_set(engine, walker, "probe.color", "[1, 0, 0]");

    const test_probe *probe = test_live_probe(engine, walker);
    require(probe->color.g == 0 && probe->speed == 30 && probe->age == 3);
    assert_near(itg_world_position(engine->world, itg_node_with_id(engine->world, walker)).x, 3, 1e-5);
    assert_near(itg_document_matrix(engine->document, walker).origin.x, 0, 0);
    itg_engine_close(engine);
}

TEST(a_drag_is_one_step_and_cancelling_leaves_none) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_document *document = engine->document;
    itg_id id = test_add(engine, 0, "{'position': [0, 0, 5]}");
    itg_document_begin(document, "Drag");
    test_set(engine, id, "position", "[1, 0]");
    test_set(engine, id, "position", "[2, 0]");
    assert_false(itg_document_undo(document));
    itg_document_end(document);
    itg_document_begin(document, "Cancelled");
    test_set(engine, id, "position", "[3, 0]");
    itg_document_cancel(document);

    assert_vec3_near(itg_document_matrix(document, id).origin, itg_v3(2, 0, 5), 0);
    assert_string_equal(itg_document_undo_label(document), "Drag");
    require(itg_document_undo(document));
    assert_vec3_near(itg_document_matrix(document, id).origin, itg_v3(0, 0, 5), 0);
    require(itg_document_undo(document) && !itg_document_undo(document) && !itg_document_unsaved(document));
    itg_engine_close(engine);
}

TEST(selecting_is_a_step_that_never_reaches_the_journal) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_document *document = engine->document;
    itg_document_select(document, "a\0b", 3);
    itg_document_select(document, "c", 1);
    require(itg_document_journal(document)->count == 0 && !itg_document_unsaved(document) &&
            itg_document_undo(document));
    assert_int_equal(itg_document_selection(document).size, 3);
    assert_memory_equal(itg_document_selection(document).data, "a\0b", 3);
    itg_engine_close(engine);
}

TEST(a_refused_command_changes_nothing) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_id parent = test_add(engine, 0, "{'probe': {}}"), child = test_add(engine, parent, "{}");
    int revision = itg_document_revision(engine->document);
    const char *cases[][3] = {
        {"probe.sped", "1", "did you mean 'speed'?"},
        {"probe.speed", "1000", "probe.speed: must be from"},
        {"long_probe.reach", "1", "the node has no long_probe"},
        {"probe.mate", "{'node': [1, 1]}", "spawned in play"},
        {"position.x", "1", "set the whole value"},
        {"name", "3", "name: expected text"},
    };
    itg_error error;
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        json_t *value = test_json("%s", cases[i][1]);
        assert_false(itg_document_set(engine->document, parent, cases[i][0], value, &error));
        assert_contains(error.message, cases[i][2]);
        json_decref(value);
    }
    assert_false(itg_document_move(engine->document, parent, child, 0, &error));
    assert_int_equal(itg_document_revision(engine->document), revision);
    itg_engine_close(engine);
}

TEST(a_copy_links_to_its_own_parts_and_keeps_its_pose) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_id room = test_add(engine, 0, "{'position': [10, 0], 'angle': 90}"),
           outside = test_add(engine, 0, "{'name': 'outside'}");
    itg_id door = test_add(engine, room, "{'name': 'door', 'position': [1, 0], 'probe': {'mate': {'node': '%s'}}}",
                           itg_id_print(outside).text);
    test_add(engine, door, "{'name': 'lever', 'probe': {'mate': {'node': '%s'}}}", itg_id_print(door).text);

    itg_error error;
    itg_ids added = {0};
    json_t *copy = itg_document_copy(engine->document, &door, 1);
    assert_ok(itg_document_paste(engine->document, copy, outside, &added, &error), error);
    require(added.count == 1 && added.items[0] != door);
    assert_int_equal(test_live_probe(engine, test_id_named(engine, "outside/door/lever"))->mate.id, added.items[0]);
    assert_int_equal(test_live_probe(engine, added.items[0])->mate.id, outside);
    assert_vec3_near(itg_document_matrix(engine->document, added.items[0]).origin, itg_v3(10, 1, 0), 1e-5);
    json_decref(copy);
    itg_array_free(&added);
    itg_engine_close(engine);
}

static itg_id any_node(const itg_document *document, itg_random *random) {
    itg_ids ids = {0};
    itg_push(&ids, 0);
    itg_document_descendants(document, 0, &ids);
    itg_id id = ids.items[itg_random_below(random, ids.count)];
    itg_array_free(&ids);
    return id;
}

static void edit_prefabs_at_random(itg_document *document, itg_random *random, itg_id id, itg_id other) {
    char path[32];
    snprintf(path, sizeof path, "prefabs/p%d.json", itg_random_below(random, 4));
    itg_id instance = id ? itg_document_node(document, id)->instance : 0;
    json_t *description = test_json("{'prefab': '%s', 'position': [1, 2]}", path);
    int choice = itg_random_below(random, 8);
    if (choice < 2)
        itg_document_make_prefab(document, id, path, NULL);
    else if (choice < 5)
        itg_document_add(document, other, description, NULL);
    else if (choice == 5)
        itg_document_apply_to_prefab(document, instance, NULL);
    else if (choice == 6)
        itg_document_revert(document, id, NULL, NULL);
    else
        itg_document_unpack(document, instance, NULL);
    json_decref(description);
}

static void edit_at_random(itg_document *document, itg_random *random) {
    itg_id id = any_node(document, random), other = any_node(document, random);
    json_t *value =
        test_json("{'name': 'n%d', 'position': [%d.25, 1], 'probe': {'mate': {'node': '%s'}}}",
                  itg_random_below(random, 99), itg_random_below(random, 9), itg_id_print(other ? other : 1).text);
    itg_ids added = {0};
    int choice = itg_random_below(random, 16);
    if (choice < 3) {
        itg_document_add(document, id, value, NULL);
    } else if (choice < 6) {
        const char *path = (const char *[]){"name", "position", "probe"}[choice - 3];
        itg_document_set(document, id, path, itg_random_below(random, 4) ? json_object_get(value, path) : NULL, NULL);
    } else if (choice == 6) {
        itg_document_remove(document, id, NULL);
    } else if (choice < 9) {
        itg_document_move(document, id, other ? itg_document_node(document, other)->parent : 0, other, NULL);
    } else if (choice == 9) {
        json_t *copy = itg_document_copy(document, &id, 1);
        itg_document_paste(document, copy, other, &added, NULL);
        json_decref(copy);
    } else if (choice < 12) {
        (choice == 10 ? itg_document_undo : itg_document_redo)(document);
    } else {
        edit_prefabs_at_random(document, random, id, other);
    }
    itg_array_free(&added);
    json_decref(value);
}

static void assert_same_trees(const itg_world *a, const itg_world *b) {
    assert_int_equal(itg_node_count(a), itg_node_count(b));
    itg_node in_a = ITG_NO_NODE, in_b = ITG_NO_NODE;
    while ((in_a = itg_next_below(a, in_a, ITG_NO_NODE)).slot) {
        in_b = itg_next_below(b, in_b, ITG_NO_NODE);
        assert_int_equal(itg_node_id(a, in_a), itg_node_id(b, in_b));
        assert_int_equal(itg_node_id(a, itg_parent(a, in_a)), itg_node_id(b, itg_parent(b, in_b)));
        json_t *first = itg_describe(a, in_a), *second = itg_describe(b, in_b);
        require(itg_json_equal(first, second));
        json_decref(first);
        json_decref(second);
    }
}

TEST(random_edits_show_live_as_they_load_and_undo_to_the_original_bytes) {
    for (uint64_t seed = 0; seed < 15; seed++) {
        itg_path folder = test_game();
        uint64_t original = test_hash_folder(folder.text);
        itg_engine *engine = test_probe_engine(folder.text);
        itg_random random = {seed};
        for (int i = 1; i <= 120; i++) {
            edit_at_random(engine->document, &random);
            itg_engine_sync(engine);
            if (i % 60 == 0) {
                test_save(engine);
                itg_engine *fresh = test_probe_engine(folder.text);
                assert_same_trees(engine->world, fresh->world);
                itg_engine_close(fresh);
            }
        }

        assert_int_not_equal(test_hash_folder(folder.text), original);
        while (itg_document_undo(engine->document))
            itg_engine_sync(engine);
        test_save(engine);
        assert_int_equal(test_hash_folder(folder.text), original);
        assert_int_equal(itg_node_count(engine->world), 0);
        itg_engine_close(engine);
    }
}
