#include "support/document.h"

/* A "cart" with a "wheel" that links to it, made into prefabs/cart.json; and a second instance, "other". */
static itg_engine *two_carts(const char *folder) {
    itg_error error;
    itg_engine *engine = test_probe_engine(folder);
    itg_id cart = test_add(engine, 0, "{'name': 'cart', 'position': [5, 0], 'probe': {'props': {'a': 1, 'b': 2}}}");
    test_add(engine, cart, "{'name': 'wheel', 'probe': {'speed': 1, 'mate': {'node': '%s'}}}", itg_id_print(cart).text);
    assert_ok(itg_document_make_prefab(engine->document, cart, "prefabs/cart.json", &error), error);
    test_add(engine, 0, "{'name': 'other', 'prefab': 'prefabs/cart.json'}");
    return engine;
}

TEST(an_override_is_one_instances_until_it_is_applied) {
    itg_engine *engine = two_carts(NULL);
    itg_id wheel = test_id_named(engine, "cart/wheel"), other_wheel = test_id_named(engine, "other/wheel");
    assert_int_equal(test_live_probe(engine, other_wheel)->mate.id, test_id_named(engine, "other"));

    test_set(engine, wheel, "probe.speed", "7");
    test_set(engine, other_wheel, "probe.color", "[0, 1, 0]");
    require(itg_document_overridden(engine->document, wheel, "probe.speed") &&
            !itg_document_overridden(engine->document, wheel, "probe.color"));
    require(test_live_probe(engine, other_wheel)->speed == 1);

    test_add(engine, wheel, "{'name': 'spoke'}");
    require(itg_document_apply_to_prefab(engine->document, test_id_named(engine, "cart"), NULL));
    require(test_live_probe(engine, other_wheel)->speed == 7 && test_live_probe(engine, other_wheel)->color.r == 0);
    require(test_id_named(engine, "other/wheel/spoke") && !itg_document_overridden(engine->document, wheel, NULL));
    assert_vec3_near(itg_document_matrix(engine->document, test_id_named(engine, "other")).origin, itg_v3(0, 0, 0), 0);

    require(itg_document_revert(engine->document, other_wheel, "probe.color", NULL));
    require(test_live_probe(engine, other_wheel)->color.r == 1);
    itg_engine_close(engine);
}

TEST(a_default_value_can_override_and_props_override_key_by_key) {
    itg_engine *engine = two_carts(NULL);
    itg_id cart = test_id_named(engine, "cart"), other = test_id_named(engine, "other"),
           wheel = test_id_named(engine, "other/wheel");
    test_set(engine, wheel, "probe.speed", "0");
    test_set(engine, other, "probe.props.a", "10");
    test_set(engine, cart, "probe.props.b", "20");
    require(itg_document_apply_to_prefab(engine->document, cart, NULL));
    require(test_live_probe(engine, wheel)->speed == 0);
    assert_string_equal(itg_text(engine->world, test_live_probe(engine, other)->props), "{\"a\": 10, \"b\": 20}");
    itg_engine_close(engine);
}

TEST(a_change_reaches_through_nested_prefabs_and_cycles_are_refused) {
    itg_error error;
    itg_engine *engine = two_carts(NULL);
    itg_id train = test_add(engine, 0, "{'name': 'train'}"), cart = test_id_named(engine, "cart");
    test_add(engine, train, "{'name': 'inner', 'prefab': 'prefabs/cart.json'}");
    assert_ok(itg_document_make_prefab(engine->document, train, "prefabs/train.json", &error), error);

    test_set(engine, test_id_named(engine, "cart/wheel"), "probe.speed", "9");
    require(itg_document_apply_to_prefab(engine->document, cart, NULL));
    const test_probe *deep = test_live_probe(engine, test_id_named(engine, "train/inner/wheel"));
    require(deep->speed == 9 && deep->mate.id == test_id_named(engine, "train/inner"));

    test_add(engine, cart, "{'prefab': 'prefabs/train.json'}");
    assert_false(itg_document_apply_to_prefab(engine->document, cart, &error));
    assert_contains(error.message, "cycle");
    itg_engine_close(engine);
}

TEST(a_prefab_spawns_in_play_with_links_to_its_own_nodes) {
    itg_engine *engine = two_carts(NULL);
    itg_node cart = test_spawn(engine, ITG_NO_NODE, "{'prefab': 'prefabs/cart.json', 'position': [0, 3]}");
    itg_node wheel = itg_find(engine->world, cart, "wheel");
    const test_probe *probe = itg_get(engine->world, wheel, &test_probe_type);
    require(probe && itg_node_id(engine->world, cart) == 0 &&
            itg_same_node(itg_follow(engine->world, probe->mate), cart));
    assert_vec3_near(itg_world_position(engine->world, wheel), itg_v3(0, 3, 0), 0);
    itg_engine_close(engine);
}

TEST(renaming_an_asset_or_a_prefab_breaks_no_reference) {
    itg_error error;
    itg_path folder = test_game();
    test_write(folder.text, "art/a.png", "pixels");
    test_write(folder.text, "use.lua", "return 'art/a.png', 'art/a.png.old'");
    itg_engine *engine = two_carts(folder.text);
    itg_id wheel = test_id_named(engine, "other/wheel");
    test_set(engine, wheel, "probe.label", "'art/a.png'");
    test_set(engine, wheel, "probe.speed", "4");
    test_save(engine);

    assert_ok(itg_document_rename_asset(engine->document, "art/a.png", "art/new/b.png", &error), error);
    assert_ok(itg_document_rename_asset(engine->document, "prefabs/cart.json", "prefabs/wagon.json", &error), error);
    itg_file_list users = {0};
    itg_document_users_of(engine->document, "art/new/b.png", &users);
    require(users.count == 2 && strcmp(users.items[0], TEST_SECTOR) == 0 && strcmp(users.items[1], "use.lua") == 0);
    itg_file_list_free(&users);
    require(itg_document_undo(engine->document) && test_live_probe(engine, wheel)->speed == 1);
    assert_string_equal(itg_text(engine->world, test_live_probe(engine, wheel)->label), "art/new/b.png");
    itg_engine_close(engine);

    require(!itg_is_file(itg_path_join(folder.text, "art/a.png").text) &&
            !itg_is_file(itg_path_join(folder.text, "prefabs/cart.json").text));
    engine = test_probe_engine(folder.text);
    assert_string_equal(itg_text(engine->world, test_live_probe(engine, wheel)->label), "art/new/b.png");
    itg_engine_close(engine);
}
