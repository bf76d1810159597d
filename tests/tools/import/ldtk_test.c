/* LDtk projects: small ones of our own, and the public samples. */
#include "integral/physics.h"
#include "sim/content/properties.h"
#include "sim/content/tilemap.h"
#include "support/document.h"
#include "support/maps.h"
#include "tools/import/import.h"

#define DEFINITIONS                                                                                                    \
    "'defs': {'tilesets': [{'uid': 1, 'identifier': 'art', 'relPath': '%s', 'pxWid': 8, 'pxHei': 2, 'tileGridSize': "  \
    "2}],"                                                                                                             \
    "'layers': [{'uid': 2, 'identifier': 'Art', 'gridSize': 2}, {'uid': 3, 'identifier': 'Things', '__type': "         \
    "'Entities'},"                                                                                                     \
    "{'uid': 4, 'identifier': 'Walls', 'gridSize': 2, 'intGridValues': [{'value': 1, 'identifier': 'rock'}, "          \
    "{'value': 2}]}]}"
#define LEVEL(uid, name) "{'uid': " #uid ", 'identifier': '" name "', 'pxWid': 4, 'pxHei': 4, "
#define LAYER(uid) "{'__identifier': 'L', 'layerDefUid': " #uid ", '__gridSize': 2, '__cWid': 2, '__cHei': 2, "
#define TILES(tiles) LAYER(2) "'__tilesetDefUid': 1, 'autoLayerTiles': [" tiles "]}"
#define ONE_LEVEL(layers) "'levels': [" LEVEL(9, "A") "'layerInstances': [" layers "]}]"

/* Its cells are 2 by 2 pixels, and its tileset is test_map_folder's. */
static itg_path project_in(const char *folder, const char *image, const char *rest) {
    return test_file(folder, "p.ldtk", "{'jsonVersion': '1.5.3', 'defaultGridSize': 2, " DEFINITIONS ", %s}", image,
                     rest);
}

static itg_path project(const char *rest) {
    return project_in(test_map_folder().text, "tiles.png", rest);
}

static void import(const char *path, const char *game, const char *solid, itg_log *log) {
    itg_error error;
    itg_import_options options = {.solid = &solid, .solid_count = solid != NULL, .start = true, .log = log};
    assert_ok(itg_import(path, game, options, NULL, &error), error);
}

static itg_node named(const itg_engine *engine, const char *path) {
    itg_node node = itg_find(engine->world, ITG_NO_NODE, path);
    require(node.slot);
    return node;
}

TEST(stacked_tiles_draw_in_order_with_offset_padding_and_spacing) {
    itg_path folder = test_folder();
    itg_image sheet = itg_image_new(73, 55);
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) {
            memcpy(itg_image_at(&sheet, 1 + x, 1 + y), (uint8_t[]){0, 0, 255, 255}, 4);
            memcpy(itg_image_at(&sheet, 55 + x, 37 + y), (uint8_t[]){255, (uint8_t)y, 0, x < 8 ? 255 : 0}, 4);
        }
    }
    require(itg_image_save(&sheet, itg_path_join(folder.text, "sheet.png").text, NULL));
    itg_image_free(&sheet);

    itg_image picture = test_draw_file(
        test_file(folder.text, "p.ldtk",
                  "{'jsonVersion': '0.9.3', 'defs': {'layers': [{'uid': 2, 'gridSize': 16}], 'tilesets': [{'uid': 1, "
                  "'relPath': 'sheet.png',"
                  "'pxWid': 73, 'pxHei': 55, 'tileGridSize': 16, 'padding': 1, 'spacing': 2}]}, 'levels': [{'uid': 0, "
                  "'pxWid': 64, 'pxHei': 80,"
                  "'layerInstances': [{'layerDefUid': 2, '__tilesetDefUid': 1, '__gridSize': 16, '__cWid': 4, "
                  "'__cHei': 5, '__pxTotalOffsetY': 8,"
                  "'gridTiles': [{'px': [32, 48], 'src': [1, 1]}, {'px': [32, 48], 'src': [55, 37]}]}]}]}")
            .text);
    assert_memory_equal(itg_image_at(&picture, 32, 56), ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_memory_equal(itg_image_at(&picture, 39, 71), ((uint8_t[]){255, 15, 0, 255}), 4);
    assert_memory_equal(itg_image_at(&picture, 47, 71), ((uint8_t[]){0, 0, 255, 255}), 4);
    require(itg_image_at(&picture, 32, 55)[3] == 0 && itg_image_at(&picture, 31, 56)[3] == 0 &&
            itg_image_at(&picture, 32, 72)[3] == 0);
    itg_image_free(&picture);
}

TEST(tiles_flip_and_keep_their_order_off_the_grid) {
    test_assert_draws(
        project(ONE_LEVEL(TILES("{'px': [0, 0], 'src': [0, 0]}, {'px': [2, 0], 'src': [0, 0], 'f': 1},"
                                "{'px': [0, 2], 'src': [0, 0], 'f': 2}, {'px': [2, 2], 'src': [0, 0], 'f': 3}"))),
        "1221/3443/3443/1221");
    test_assert_draws(
        project(ONE_LEVEL(TILES(
            "{'px': [0, 0], 'src': [2, 0]}, {'px': [1, 1], 'src': [0, 0], 'f': 1}, {'px': [2, 2], 'src': [4, 0]}"))),
        "55../521./.466/..66");
}

TEST(a_tile_and_its_layer_each_have_an_opacity) {
    itg_image picture =
        test_draw_file(project(ONE_LEVEL(LAYER(2) "'__tilesetDefUid': 1, '__opacity': 0.5, 'gridTiles': [{'px': [0, "
                                                  "0], 'src': [0, 0]}, {'px': [2, 0], 'src': [0, 0], 'a': 0.4}]}"))
                           .text);
    assert_near(itg_image_at(&picture, 0, 0)[3], 127.5, 1);
    assert_near(itg_image_at(&picture, 2, 0)[3], 51, 1);
    itg_image_free(&picture);
}

TEST(linear_layouts_line_up_and_worlds_move_apart) {
    itg_path folder = test_map_folder();
    test_file(folder.text, "p/B.ldtkl",
              LEVEL(8, "B") "'layerInstances': [" TILES("{'px': [0, 0], 'src': [2, 0]}") "]}");
    const char *levels = "'levels': [" LEVEL(9, "A") "'worldX': -1, 'layerInstances': []}, " LEVEL(
        8, "B") "'externalRelPath': 'P/b.ldtkl'}]";
    char rest[1024];
    snprintf(rest, sizeof rest, "'worldLayout': 'LinearHorizontal', %s", levels);
    test_assert_draws(project_in(folder.text, "tiles.png", rest), "....55../....55../......../........");

    snprintf(rest, sizeof rest,
             "'worlds': [{'identifier': 'up', 'worldLayout': 'LinearVertical', %s}, {'identifier': 'down', 'levels': "
             "[" LEVEL(7, "A") "'layerInstances': []}]}]",
             levels);
    itg_path game = test_game();
    import(project_in(folder.text, "tiles.png", rest).text, game.text, NULL, NULL);
    json_t *index = itg_json_load(itg_path_join(game.text, "levels/p/level.json").text, NULL);
    json_t *expected =
        test_json("{'main': {'sectors': {'main': {}}}, 'up': {'sectors': {'A': {'position': [0, -2], 'size': [2, 2]},"
                  "'B': {'position': [0, -4], 'size': [2, 2]}}}, 'down': {'sectors': {'A-2': {'position': [0, -70], "
                  "'size': [2, 2]}}}}");
    require(itg_json_equal(json_object_get(index, "zones"), expected));
    json_decref(index);
    json_decref(expected);
}

static bool is_solid_at(const itg_engine *engine, float x, float y) {
    return itg_overlap(engine->world, (itg_probe){.position = {x, y}, .size = {0.2f, 0.2f, 0.2f}}, ITG_ANY_SOLID, NULL,
                       0) > 0;
}

static void assert_solid(const char *option, bool first, bool second) {
    itg_path game = test_game();
    import(project(ONE_LEVEL(LAYER(4) "'intGridCsv': [0, 0, 1, 2]}")).text, game.text, option, NULL);
    itg_engine *engine = test_engine(game.text);
    require(is_solid_at(engine, 0.5f, -1.5f) == first && is_solid_at(engine, 1.5f, -1.5f) == second &&
            !is_solid_at(engine, 0.5f, -0.5f));
    assert_int_equal(itg_cell_tile(itg_tilemap_cell(engine->world, named(engine, "A/Walls/values"), 1, -2)), 2);
    itg_engine_close(engine);
}

TEST(solid_picks_a_layer_or_some_of_its_values) {
    assert_solid(NULL, false, false);
    assert_solid("walls", true, true);
    assert_solid("Walls:2", false, true);
    assert_solid("Walls:Rock", true, false);
    assert_solid("Walls:1,2", true, true);
}

#define LEVER                                                                                                          \
    LAYER(3)                                                                                                           \
    "'entityInstances': [{'__identifier': 'Lever', 'iid': 'a', 'px': [1, 4], '__pivot': [0.5, 1], 'fieldInstances': [" \
    "{'__identifier': 'opens', '__type': 'EntityRef', '__value': {'entityIid': 'b'}},"                                 \
    "{'__identifier': 'route', '__type': 'Array<Point>', '__value': [{'cx': 1, 'cy': 0}]},"                            \
    "{'__identifier': 'tint', '__type': 'Color', '__value': '#ff0000'}, {'__identifier': 'none', '__type': 'Int', "    \
    "'__value': null}]}]}"
#define GATE(x) LAYER(3) "'entityInstances': [{'__identifier': 'Gate', 'iid': 'b', 'px': [" #x ", 0]}]}"
#define LEVER_AND_GATE(x)                                                                                              \
    "'levels': [" LEVEL(9, "A") "'layerInstances': [" LEVER                                                            \
                                "]}, " LEVEL(8, "B") "'worldX': 4, 'layerInstances': [" GATE(x) "]}]"

TEST(entities_have_their_fields_and_link_across_sectors) {
    itg_path game = test_game();
    import(project(LEVER_AND_GATE(2)).text, game.text, NULL, NULL);
    itg_engine *engine = test_engine(game.text);
    assert_vec3_near(itg_world_position(engine->world, named(engine, "Lever")), itg_v3(0.5f, -2, 0), 0.02);
    assert_vec3_near(itg_world_position(engine->world, named(engine, "Gate")), itg_v3(3, 0, 0), 0.02);

    const itg_properties *properties = itg_get(engine->world, named(engine, "Lever"), &itg_properties_type);
    json_t *expected = test_json("{'opens': {'node': '%s'}, 'route': [[1.5, -0.5]], 'tint': [1, 0, 0]}",
                                 itg_id_print(itg_node_id(engine->world, named(engine, "Gate"))).text);
    require(properties &&
            itg_json_equal(itg_store_derive(itg_world_store(engine->world), properties->values, &itg_as_json, NULL),
                           expected));
    json_decref(expected);
    itg_engine_close(engine);
}

TEST(importing_again_updates_each_sector_and_keeps_what_was_added) {
    itg_path game = test_game(), folder = test_map_folder();
    import(project_in(folder.text, "tiles.png", LEVER_AND_GATE(2)).text, game.text, NULL, NULL);
    itg_engine *engine = test_engine(game.text);
    test_add(engine, test_id_named(engine, "Gate"), "{'name': 'sign'}");
    test_save(engine);
    itg_engine_close(engine);

    uint64_t before = test_hash_folder(game.text);
    import(project_in(folder.text, "tiles.png", LEVER_AND_GATE(2)).text, game.text, NULL, NULL);
    assert_int_equal(test_hash_folder(game.text), before);

    import(project_in(folder.text, "tiles.png",
                      "'levels': [" LEVEL(8, "B") "'worldX': 4, 'layerInstances': [" GATE(0) "]}]")
               .text,
           game.text, NULL, NULL);
    engine = test_engine(game.text);
    assert_near(itg_world_position(engine->world, named(engine, "B/Things/Gate/sign")).x, 2, 0);
    require(!itg_find(engine->world, ITG_NO_NODE, "Lever").slot &&
            !itg_is_file(itg_path_join(game.text, "levels/p/sectors/A.json").text));
    itg_engine_close(engine);
}

TEST(an_aseprite_tileset_gets_a_warning_and_the_checker) {
    itg_log log = {0};
    itg_path path = project_in(test_folder().text, "art.aseprite", ONE_LEVEL(TILES("{'px': [0, 0], 'src': [0, 0]}")));
    import(path.text, test_game().text, NULL, &log);
    require(log.entries.count > 0);
    assert_contains(log.entries.items[0].text, "art.aseprite cannot be read, so a checker stands in");
    itg_log_clear(&log);

    itg_image picture = test_draw_file(path.text);
    assert_memory_equal(itg_image_at(&picture, 0, 0), ((uint8_t[]){255, 0, 255, 255}), 4);
    itg_image_free(&picture);
}

static void assert_refused(itg_path path, const char *solid, const char *message) {
    itg_error error;
    itg_path game = test_game();
    uint64_t before = test_hash_folder(game.text);
    assert_false(itg_import(path.text, game.text, (itg_import_options){.solid = &solid, .solid_count = solid != NULL},
                            NULL, &error));
    assert_contains(error.message, "p.ldtk");
    assert_contains(error.message, message);
    assert_int_equal(test_hash_folder(game.text), before);
}

TEST(a_bad_project_gets_place_and_cause_and_changes_nothing) {
    itg_path folder = test_folder();
    assert_refused(test_file(folder.text, "p.ldtk", "{'jsonVersion': '1.5"), NULL, "ends too early");
    assert_refused(test_file(folder.text, "p.ldtk", "{'jsonVersion': '2.0.0'}"), NULL, "2.0.0 is newer");
    assert_refused(project_in(folder.text, "gone.png", ONE_LEVEL(TILES("{'px': [0, 0], 'src': [0, 0]}"))), NULL,
                   "gone.png: cannot read");
    assert_refused(project(ONE_LEVEL(TILES("{'px': [0, 0], 'src': [8, 0]}"))), NULL, "has no tile at (8, 0)");
    assert_refused(project(ONE_LEVEL(TILES("{'px': 'left', 'src': [0, 0]}"))), NULL,
                   "px: expected a list of 2 numbers");
    assert_refused(project(ONE_LEVEL(LAYER(4) "'intGridCsv': [1]}")), NULL,
                   "there are 1 values, but the layer has 2 by 2 cells");
    assert_refused(project(ONE_LEVEL(LAYER(5) "'visible': true}")), NULL, "defines no layer with the uid 5");
    assert_refused(project("'levels': [" LEVEL(9, "A") "'externalRelPath': 'gone.ldtkl'}]"), NULL,
                   "gone.ldtkl: cannot read");
    assert_refused(project(ONE_LEVEL("")), "Wall", "no layer called 'Wall'; the layers are 'Art', 'Things', 'Walls'");
    assert_refused(project(ONE_LEVEL(LAYER(4) "'visible': true}")), "Walls:3", "has no IntGrid value '3'; it has 1");
}

TEST(every_sample_project_matches_its_counts) {
    json_t *cases = itg_json_load(test_corpus("expected.json").text, NULL), *wanted;
    size_t index;
    int checked = 0;
    json_array_foreach (cases, index, wanted) {
        if (strcmp(json_string_value(json_object_get(wanted, "kind")), "ldtk") != 0)
            continue;
        itg_error error;
        json_t *facts = itg_inspect(test_corpus(json_string_value(json_object_get(wanted, "file"))).text, &error);
        assert_ok(facts, error);
        const char *keys[] = {"levels", "tiles", "entities", "intgrid"};
        for (int i = 0; i < ITG_COUNT(keys); i++)
            assert_int_equal(json_integer_value(json_object_get(facts, keys[i])),
                             json_integer_value(json_object_get(wanted, keys[i])));
        json_decref(facts);
        checked++;
    }
    json_decref(cases);
    require(checked > 0);
}
