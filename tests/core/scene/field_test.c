#include "runtime/api/standard.h"
#include "support/probe.h"

static void assert_refused(itg_engine *engine, const char *text, const char *message) {
    itg_error error;
    json_t *description = test_json("%s", text);
    assert_int_equal(itg_spawn_described(engine->world, ITG_NO_NODE, description, &error).slot, 0);
    assert_contains(error.message, message);
    assert_int_equal(itg_node_count(engine->world), 0);
    json_decref(description);
}

TEST(a_bad_description_names_the_field_and_spawns_nothing) {
    itg_engine *engine = test_probe_engine(NULL);
    assert_refused(engine, "{'prob': {}}", "unknown component or field 'prob'; did you mean 'probe'?");
    assert_refused(engine, "{'postion': [1, 2]}", "did you mean 'position'?");
    assert_refused(engine, "{'long_probe': {'sped': 1}}", "long_probe has no field 'sped'; did you mean 'speed'?");
    assert_refused(engine, "{'probe': {'speed': 101}}", "probe.speed: must be from -100 to 100, not 101");
    assert_refused(engine, "{'probe': {'speed': 'fast'}}", "probe.speed: expected a number, but found text");
    assert_refused(engine, "{'probe': {'lifetime': 1.5}}", "probe.lifetime: expected a whole number");
    assert_refused(engine, "{'long_probe': {'reach': 0}}", "long_probe.reach: must be above 0");
    assert_refused(engine, "{'probe': {'mood': 'glum'}}", "expected 'calm' or 'cross', but found 'glum'");
    assert_refused(engine, "{'probe': {'color': [255, 0, 0]}}", "probe.color: must be from 0 to 1");
    assert_refused(engine, "{'probe': {'points': [[0, 0], [1]]}}", "probe.points: point 2: expected {x, y}");
    assert_refused(engine, "{'probe': {'label': '../x.png'}}", "outside the game's folder");
    assert_refused(engine, "{'probe': {'age': 1}}", "probe.age: it is read only");
    assert_refused(engine, "{'rotation': [0, 0, 0, 0]}", "rotation: a rotation cannot be all zeros");
    assert_refused(engine, "{'position': [1e300, 0]}", "position: 1e+300 is too large");
    itg_engine_close(engine);
}

TEST(a_base_type_finds_a_derived_component_with_both_defaults) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'long_probe': {'speed': 3}, 'scale': [2, 2]}");
    const test_long_probe *probe = itg_get(engine->world, node, &test_probe_type);
    require(probe && probe->reach == 2 && probe->probe.speed == 3 && probe->probe.color.a == 1);
    assert_ptr_equal(itg_type_on(engine->world, node, &test_probe_type), &test_long_probe_type);
    assert_vec3_near(itg_local(engine->world, node).scale, itg_v3(2, 2, 1), 0);

    itg_error error;
    const itg_field *speed = itg_field_find(&test_long_probe_type, "speed", NULL);
    assert_false(
        itg_write_field(engine->world, node, &test_long_probe_type, speed, (itg_value){.numbers = {NAN}}, &error));
    assert_contains(error.message, "long_probe.speed: must be a finite number");
    require(probe->probe.speed == 3);
    itg_engine_close(engine);
}

TEST(tidying_orders_keys_drops_defaults_and_keeps_strangers) {
    itg_engine *engine = test_probe_engine(NULL);
    json_t *messy = test_json(
        "{'later': 1, 'probe': {'extra': [1], 'color': [1, 1, 1], 'points': [[0.1, 2, 0]], 'speed': 0.30000001},"
        " 'angle': 180, 'enabled': true, 'name': 'n'}");
    json_t *tidy = itg_description_tidy(engine->registry, itg_world_store(engine->world), messy);
    itg_buffer text = {0};
    itg_json_print(&text, tidy);
    assert_string_equal(text.items, "{\"name\": \"n\", \"rotation\": [0, 0, 1, 0], \"probe\": {\"speed\": 0.3, "
                                    "\"points\": [[0.1, 2]], \"extra\": [1]}, \"later\": 1}");
    itg_array_free(&text);
    json_decref(messy);
    json_decref(tidy);
    itg_engine_close(engine);
}

TEST(the_registry_refuses_a_bad_type) {
    itg_error error;
    itg_registry *registry = itg_registry_new();
    assert_false(itg_register(registry, &test_long_probe_type, &error));
    assert_contains(error.message, "register its base, probe, first");
    assert_false(itg_register(registry, &(itg_component_type){.name = "position", .size = 4}, &error));
    assert_contains(error.message, "taken");
    assert_false(itg_register(
        registry, &(itg_component_type){.name = "small", .size = 2, .fields = test_probe_type.fields, .field_count = 1},
        &error));
    assert_contains(error.message, "small.speed: the field lies outside the struct");
    itg_registry_free(registry);
}

TEST(a_game_may_take_over_a_name_of_the_engines_but_only_once) {
    static const itg_component_type own = {.name = "door", .size = 4}, again = {.name = "door", .size = 4};
    itg_registry *registry = itg_standard_registry();
    require(itg_type_find(registry, "door", NULL) && itg_register(registry, &own, NULL));
    assert_ptr_equal(itg_type_find(registry, "door", NULL), &own);
    assert_false(itg_register(registry, &again, NULL));
    itg_registry_free(registry);
}

TEST(a_fields_default_is_what_a_new_component_has) {
    itg_registry *registry = itg_standard_registry();
    for (int i = 0; i < itg_type_count(registry); i++) {
        const itg_component_type *type = itg_type_at(registry, i);
        itg_any_component fresh;
        itg_type_defaults(type, &fresh);
        for (int k = 0; k < itg_field_count(type); k++) {
            const itg_field *field = itg_field_at(type, k);
            itg_value value = itg_field_default(type, field);
            if (memcmp(&value, fresh.bytes + field->offset, itg_field_size(field)) != 0)
                fail_msg("%s.%s", type->name, field->name);
        }
    }
    itg_registry_free(registry);
}
