/* Importing into a game, playing the result, and importing again. */
#include "integral/physics.h"
#include "sim/content/brush.h"
#include "sim/content/camera.h"
#include "sim/content/sprite.h"
#include "sim/content/tilemap.h"
#include "sim/document/files.h"
#include "support/document.h"
#include "support/maps.h"
#include "tools/import/import.h"

#define ROOM "width='4' height='4'"
#define FLOOR "<data encoding='csv'>0,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2</data>"
#define GROUND "<layer id='1' name='ground'>" TEST_SOLID FLOOR "</layer>"
#define THINGS(objects) "<objectgroup id='2' name='things'>" objects "</objectgroup>"
#define MARKER "<object id='1' name='player' x='3' y='6'><point/></object>"

typedef struct {
    itg_path game, maps;
    itg_log log;
} fixture;

static void save_and_close(itg_engine *engine) {
    test_save(engine);
    itg_engine_close(engine);
}

/* A game whose hero is 1.5 m tall, with a camera, a screen node and a ledge. */
static fixture set_up(void) {
    fixture f = {test_game(), test_map_folder()};
    itg_engine *engine = test_engine(f.game.text);
    itg_id ledge = test_add(engine, 0, "{'name': 'ledge'}");
    itg_id hero = test_add(engine, 0,
                           "{'name': 'player', 'position': [9, 9], 'mover': {'plane': true}, "
                           "'box_collider': {'size': [0.75, 1.5, 0.75]}}");
    test_add(engine, hero, "{'name': 'hat', 'position': [0, 1]}");
    test_add(engine, 0, "{'name': 'camera', 'position': [0, 0, 10], 'camera': {'target': {'node': '%s'}}}",
             itg_id_print(hero).text);
    test_add(engine, 0, "{'name': 'hud', 'screen': true, 'properties': {'values': {'ledge': {'node': '%s'}}}}",
             itg_id_print(ledge).text);
    save_and_close(engine);
    return f;
}

static void import_with(fixture *f, itg_path map, itg_import_options options) {
    itg_error error;
    options.log = &f->log;
    assert_ok(itg_import(map.text, f->game.text, options, NULL, &error), error);
}

static void import_cave(fixture *f, const char *contents) {
    import_with(f, test_map(f->maps.text, "cave.tmx", ROOM, "%s", contents), (itg_import_options){.start = true});
}

static itg_engine *play_cave(fixture *f, const char *contents) {
    import_cave(f, contents);
    return test_engine(f->game.text);
}

static void finish(fixture *f, itg_engine *engine) {
    itg_engine_close(engine);
    itg_log_clear(&f->log);
}

static itg_node find(itg_engine *engine, const char *name) {
    return itg_find(engine->world, ITG_NO_NODE, name);
}

static void assert_at(itg_engine *engine, const char *name, float x, float y) {
    itg_vec3 position = itg_document_matrix(engine->document, test_id_named(engine, name)).origin;
    assert_vec3_near(position, itg_v3(x, y, position.z), 1e-4);
}

/* The height of the first solid thing at an x, or -99. */
static float top_at(itg_engine *engine, float x) {
    itg_hit hit;
    itg_filter filter = {.ignore = find(engine, "player")};
    return itg_raycast(engine->world, itg_v3(x, 9, 0), itg_v3(0, -1, 0), 99, filter, &hit) ? hit.point.y : -99;
}

static bool has_file(const fixture *f, const char *path) {
    return itg_is_file(itg_path_join(f->game.text, path).text);
}

/* ---- The hero ---- */

TEST(the_game_begins_in_the_map_with_its_own_hero) {
    fixture f = set_up();
    itg_engine *engine = play_cave(&f, TEST_TILES GROUND THINGS(MARKER));
    itg_node hero = find(engine, "player");
    assert_string_equal(itg_world_level(engine->world), "cave");
    assert_at(engine, "player", 1.5f, -2.25f);
    assert_at(engine, "player/hat", 1.5f, -1.25f);
    assert_true(find(engine, "hud").slot && !find(engine, "ledge").slot);

    const itg_camera *camera = itg_get(engine->world, find(engine, "camera"), &itg_camera_type);
    assert_true(itg_same_node(itg_follow(engine->world, camera->target), hero));
    assert_memory_equal(&camera->limits, (&(itg_rect){0, -4, 4, 4}), sizeof camera->limits);

    test_step(engine, 30);
    assert_true(((const itg_mover *)itg_get(engine->world, hero, &itg_mover_type))->grounded);
    assert_vec3_near(itg_world_position(engine->world, hero), itg_v3(1.5f, -2.25f, 0), 0.01);
    assert_int_equal(f.log.warnings, 0);
    finish(&f, engine);
}

TEST(the_hero_stands_at_the_bottom_of_a_box_or_else_on_some_ground) {
    static const char *const markers[] = {"<object name='PLAYER' x='1' y='2' width='4' height='4'/>",
                                          "<object name='Player' gid='1' x='2' y='6'/>", ""};
    for (int i = 0; i < ITG_COUNT(markers); i++) {
        fixture f = set_up();
        import_with(&f, test_map(f.maps.text, "cave.tmx", ROOM, TEST_TILES GROUND THINGS("%s"), markers[i]),
                    (itg_import_options){.start = true});
        itg_engine *engine = test_engine(f.game.text);
        assert_at(engine, "player", 1.5f, -2.25f);
        assert_int_equal(f.log.warnings, !markers[i][0]);
        finish(&f, engine);
    }
}

TEST(the_hero_is_before_its_own_layer_and_all_that_is_solid) {
    fixture f = set_up();
    itg_engine *engine = play_cave(&f, TEST_TILES THINGS(MARKER) GROUND "<layer name='leaves'>" FLOOR "</layer>");
    const char *back_to_front[] = {"things", "ground", "player", "leaves"};
    for (int i = 1; i < ITG_COUNT(back_to_front); i++)
        assert_true(itg_world_position(engine->world, find(engine, back_to_front[i - 1])).z <
                    itg_world_position(engine->world, find(engine, back_to_front[i])).z);
    finish(&f, engine);
}

TEST(a_hero_that_is_a_prefab_stays_one) {
    fixture f = set_up();
    itg_error error;
    itg_engine *engine = test_engine(f.game.text);
    assert_ok(itg_document_make_prefab(engine->document, test_id_named(engine, "player"), "prefabs/hero.json", &error),
              error);
    save_and_close(engine);

    engine = play_cave(&f, TEST_TILES GROUND THINGS(MARKER));
    assert_at(engine, "player/hat", 1.5f, -1.25f);
    assert_true(itg_document_node(engine->document, test_id_named(engine, "hat"))->instance ==
                test_id_named(engine, "player"));
    assert_int_equal(itg_next_sibling(engine->world, find(engine, "hat")).slot, 0);
    finish(&f, engine);
}

TEST(without_start_the_level_waits_with_a_hero_and_a_hand_made_level_is_left_alone) {
    fixture f = set_up();
    itg_path map = test_map(f.maps.text, "main.tmx", ROOM, TEST_TILES GROUND THINGS(MARKER));
    import_with(&f, map, (itg_import_options){0});
    import_with(&f, map, (itg_import_options){0});
    assert_false(has_file(&f, "levels/main-3/level.json"));

    itg_engine *engine = test_engine(f.game.text);
    assert_true(find(engine, "ledge").slot && !find(engine, "ground").slot);
    itg_error error;
    assert_ok(itg_game_load_level(engine->game, "main-2", &error), error);
    itg_engine_sync(engine);
    assert_at(engine, "player", 1.5f, -2.25f);
    finish(&f, engine);
}

/* ---- What collides ---- */

TEST(layers_are_solid_by_name_or_through_a_group_even_when_hidden) {
    fixture f = set_up();
    itg_path map = test_map(
        f.maps.text, "cave.tmx", "width='4' height='1'",
        TEST_TILES_START "<tile id='3'><objectgroup><object y='2'>"
                         "<polygon points='0,0 2,-2 2,0 0,0'/></object></objectgroup></tile></tileset>"
                         "<layer name='Rock' visible='0'><data encoding='csv'>2,0,0,0</data></layer>"
                         "<layer name='sky'><data encoding='csv'>2,2,2,2</data></layer><group offsety='2'>" TEST_SOLID
                         "<layer><data encoding='csv'>0,4,2147483652,0</data></layer></group>");
    import_with(&f, map, (itg_import_options){.solid = (const char *[]){"ROCK"}, .solid_count = 1});
    import_with(&f, map, (itg_import_options){.start = true});

    itg_engine *engine = test_engine(f.game.text);
    const float tops[] = {0, -1.75f, -1.25f, -99};
    for (int x = 0; x < ITG_COUNT(tops); x++)
        assert_near(top_at(engine, (float)x + 0.25f), tops[x], 1e-3);
    finish(&f, engine);
}

TEST(every_shape_in_a_solid_object_layer_collides) {
    fixture f = set_up();
    itg_engine *engine =
        play_cave(&f, TEST_TILES_START
                  "<tile id='1'><objectgroup><object width='1' height='1'/><object x='1' y='1'>"
                  "<polyline points='0,0 1,0'/></object></objectgroup></tile></tileset><objectgroup>" TEST_SOLID
                  "<object x='2' y='2' width='4' height='2' rotation='90'/>"
                  "<object x='2' y='4' width='2' height='6'><ellipse/></object><object x='4' y='8'>"
                  "<polygon points='0,0 2,-2 2,0'/></object><object x='6' y='2'>"
                  "<polyline points='0,0 2,4'/></object><object x='8' y='4'>"
                  "<polygon points='0,0 2,2 2,0 0,2'/></object><object x='10' y='6' gid='1'/>"
                  "<object x='12' y='6' width='4' height='4' gid='2147483650'/></objectgroup>" THINGS(
                      "<object x='16' width='2' height='2'/>" MARKER));

    const float tops[] = {-1, -2, -3.5f, -2, -2.5f, -2, -2, -1, -99};
    for (int x = 0; x < ITG_COUNT(tops); x++)
        assert_near(top_at(engine, (float)x + 0.5f), tops[x], 1e-3);
    finish(&f, engine);
}

TEST(a_oneway_tile_is_a_platform_on_any_layer) {
    static const char *const platforms[] = {
        "<layer><data encoding='csv'>0,0,0,0, 3,3,3,3, 0,0,0,0, 0,0,0,0</data></layer>",
        "<objectgroup><object gid='3' y='4' width='8' height='2'/></objectgroup>"};
    for (int i = 0; i < ITG_COUNT(platforms); i++) {
        fixture f = set_up();
        import_with(&f,
                    test_map(f.maps.text, "cave.tmx", ROOM,
                             TEST_TILES_START
                             "<tile id='2'><properties>"
                             "<property name='OneWay' type='bool' value='true'/></properties></tile></tileset>" GROUND
                             "%s" THINGS(MARKER),
                             platforms[i]),
                    (itg_import_options){.start = true});
        itg_engine *engine = test_engine(f.game.text);
        ((itg_mover *)itg_get(engine->world, find(engine, "player"), &itg_mover_type))->velocity.y = 8;
        test_step(engine, 120);
        assert_near(itg_world_position(engine->world, find(engine, "player")).y, -0.25, 0.01);
        finish(&f, engine);
    }
}

/* ---- Objects and files ---- */

TEST(objects_become_nodes_with_shapes_and_properties) {
    fixture f = set_up();
    test_art(f.maps.text, "icons/tiles.png", "1");
    itg_engine *engine = play_cave(
        &f, THINGS("<object id='5' name='lever' type='switch' x='2' y='4' width='2' height='1'><properties>"
                   "<property name='door' type='object' value='6'/>"
                   "<property name='icon' type='file' value='icons/tiles.png'/>"
                   "<property name='next' type='file' value='cave.tmx'/></properties></object>"
                   "<object id='6' class='door' x='4' y='2'><polyline points='0,0 2,4'/></object>") TEST_TILES);

    assert_at(engine, "cave/things/lever", 1, -2);
    assert_at(engine, "door/point 2", 3, -3);
    assert_false(((const itg_brush *)itg_get(engine->world, find(engine, "lever"), &itg_brush_type))->solid);

    json_t *expected = test_json("{'class': 'switch', 'values': {'door': {'node': '%s'}, "
                                 "'icon': 'imported/cave/tiles-2.png', 'next': 'cave.tmx'}}",
                                 itg_id_print(test_id_named(engine, "door")).text);
    assert_true(itg_json_equal(
        json_object_get(itg_document_node(engine->document, test_id_named(engine, "lever"))->data, "properties"),
        expected));
    assert_true(has_file(&f, "imported/cave/tiles-2.png"));
    json_decref(expected);
    finish(&f, engine);
}

TEST(parallax_lines_up_at_the_maps_parallax_origin) {
    fixture f = set_up();
    import_with(&f,
                test_map(f.maps.text, "cave.tmx", ROOM " parallaxoriginx='40' parallaxoriginy='20'",
                         "<group parallaxx='0.5'><imagelayer name='hills' parallaxx='0.5' parallaxy='0'>" TEST_SHEET
                         "</imagelayer></group>"),
                (itg_import_options){.start = true});
    itg_engine *engine = test_engine(f.game.text);
    assert_at(engine, "hills", -0.75f * 20, 10);
    finish(&f, engine);
}

/* ---- Importing again ---- */

#define CRATE(x) "<object id='2' name='crate' gid='1' x='" x "' y='6'/>"
#define SIGN "<object id='3' name='sign' x='4' y='2' rotation='90'><point/></object>"

TEST(an_unchanged_map_changes_no_byte) {
    fixture f = set_up();
    itg_engine *engine = play_cave(&f, TEST_TILES GROUND THINGS(MARKER CRATE("0") SIGN));
    test_add(engine, test_id_named(engine, "crate"), "{'name': 'lid'}");
    test_set(engine, test_id_named(engine, "player"), "position", "[3, 0]");
    test_set(engine, test_id_named(engine, "crate"), "sprite.tint", "[1, 0, 0]");
    save_and_close(engine);

    uint64_t before = test_hash_folder(f.game.text);
    import_cave(&f, TEST_TILES GROUND THINGS(MARKER CRATE("0") SIGN));
    assert_true(test_hash_folder(f.game.text) == before);
}

TEST(the_maps_changes_and_the_editors_are_joined) {
    fixture f = set_up();
    itg_engine *engine = play_cave(&f, TEST_TILES GROUND THINGS(MARKER CRATE("0") SIGN "<object id='4' name='weed'/>"));
    test_add(engine, test_id_named(engine, "crate"), "{'name': 'lid', 'position': [0, 1]}");
    test_add(engine, test_id_named(engine, "sign"), "{'name': 'lamp', 'position': [1, 0]}");
    test_set(engine, test_id_named(engine, "crate"), "position", "[7, 7]");
    test_set(engine, test_id_named(engine, "crate"), "sprite.flip_x", "true");
    test_set(engine, test_id_named(engine, "crate"), "box_collider", "{}");
    require(itg_document_remove(engine->document, test_id_named(engine, "weed"), NULL));
    save_and_close(engine);

    engine = play_cave(&f, TEST_TILES GROUND THINGS("<object id='9' name='well'/><object id='4' name='weed'/>" CRATE(
                               "6") "<object id='1' name='player' x='5' y='6'/>"));
    assert_at(engine, "crate/lid", 3, -2);
    assert_at(engine, "things/lamp", 2, -2);
    assert_at(engine, "player", 2.5f, -2.25f);
    assert_true(((const itg_sprite *)itg_get(engine->world, find(engine, "crate"), &itg_sprite_type))->flip_x);
    assert_non_null(itg_get(engine->world, find(engine, "crate"), &itg_box_collider_type));
    assert_true(find(engine, "well").slot && !find(engine, "sign").slot && !find(engine, "weed").slot);
    assert_int_equal(itg_all(engine->world, &itg_mover_type).count, 1);
    assert_int_equal(f.log.warnings, 1);
    finish(&f, engine);
}

TEST(painted_tiles_outlast_changes_in_their_row_and_to_the_list_of_tilesets) {
    fixture f = set_up();
    itg_engine *engine = play_cave(&f, TEST_TILES GROUND THINGS(MARKER));
    test_set(engine, test_id_named(engine, "ground"), "tilemap.tiles", "{'rows': [[1, -4, '0h 1 1'], [90, 5, '2']]}");
    save_and_close(engine);

    engine = play_cave(&f, "<tileset firstgid='9' name='more' tilewidth='2' tileheight='2'>" TEST_SHEET
                           "</tileset>" TEST_TILES "<layer id='1' name='ground'>"
                           "<data encoding='csv'>0,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,9</data></layer>" THINGS(MARKER));
    const itg_cell row[] = {0, itg_cell_of(1, 0, ITG_FLIP_X), itg_cell_of(1, 1, 0), itg_cell_of(0, 0, 0)};
    for (int x = 0; x < ITG_COUNT(row); x++)
        assert_int_equal(itg_tilemap_cell(engine->world, find(engine, "ground"), x, -4), row[x]);
    assert_int_equal(itg_tilemap_cell(engine->world, find(engine, "ground"), 90, 5), itg_cell_of(1, 2, 0));
    finish(&f, engine);
}

TEST(a_tileset_keeps_the_changes_made_to_it_in_the_game) {
    fixture f = set_up();
    import_cave(&f, TEST_TILES GROUND THINGS(MARKER));
    const char *path = "imported/cave/tiles.tileset.json";
    test_file(f.game.text, path,
              "{'format': 1, 'image': 'imported/cave/tiles.png', 'tile_size': [2, 2], "
              "'columns': 4, 'count': 4, 'tiles': [{'id': 3, 'one_way': true}]}");

    itg_engine *engine = play_cave(&f, TEST_TILES_START "<tile id='1' type='mud'/></tileset>" GROUND THINGS(MARKER));
    const itg_tileset *tileset = itg_world_tileset(engine->world, path, NULL);
    require(tileset);
    assert_true(itg_tileset_tile(tileset, 3)->one_way);
    assert_string_equal(itg_tileset_tile(tileset, 1)->class_name, "mud");
    finish(&f, engine);
}

TEST(files_that_the_map_drops_go_unless_the_game_names_them) {
    fixture f = set_up();
    test_art(f.maps.text, "sky.png", "1");
    import_cave(&f, TEST_TILES "<imagelayer><image source='sky.png'/></imagelayer>" THINGS(MARKER));
    test_file(f.game.text, "scripts/weather.lua", "return { props = { sky = 'imported/cave/sky.png' } }");

    import_cave(&f, THINGS(MARKER));
    assert_true(has_file(&f, "imported/cave/sky.png"));
    assert_false(has_file(&f, "imported/cave/tiles.png") || has_file(&f, "imported/cave/tiles.tileset.json"));
    itg_log_clear(&f.log);
}

/* ---- Failure ---- */

TEST(a_refused_import_changes_nothing) {
    fixture f = set_up();
    import_cave(&f, TEST_TILES GROUND THINGS(MARKER));
    uint64_t before = test_hash_folder(f.game.text);

    itg_error error;
    itg_path map = test_map(f.maps.text, "cave.tmx", ROOM, TEST_TILES GROUND THINGS(""));
    itg_import_options options = {.solid = (const char *[]){"walls"}, .solid_count = 1};
    assert_false(itg_import(map.text, f.game.text, options, NULL, &error));
    assert_contains(error.message, "no layer called 'walls'; the layers are 'ground', 'things'");
    assert_false(itg_import(map.text, f.maps.text, (itg_import_options){0}, NULL, &error));
    assert_contains(error.message, "this is not a game");

    test_fail_disk(2, false);
    assert_false(itg_import(map.text, f.game.text, (itg_import_options){0}, NULL, &error));
    test_fail_disk(0, false);
    assert_true(test_hash_folder(f.game.text) == before);
    itg_log_clear(&f.log);
}

/* ---- Other layouts, and worlds ---- */

static itg_engine *play_map(fixture *f, const char *attributes, const char *contents) {
    itg_path map = test_file(f->maps.text, "cave.tmx", "<map %s width='2' height='2'>%s</map>", attributes, contents);
    import_with(f, map, (itg_import_options){.start = true});
    return test_engine(f->game.text);
}

#define ISOMETRIC "orientation='isometric' tilewidth='4' tileheight='2'"
#define SOLID_CELLS(cells) "<layer id='1'>" TEST_SOLID "<data encoding='csv'>" cells "</data></layer>"

TEST(isometric_cells_collide_as_diamonds_and_keep_their_shape) {
    fixture f = set_up();
    itg_engine *engine =
        play_map(&f, ISOMETRIC,
                 TEST_TILES SOLID_CELLS("0,2,0,0") THINGS("<object id='1' name='player' y='2' width='2' height='2'/>"));
    assert_near(top_at(engine, 1.5f), -0.25, 1e-3);
    assert_near(top_at(engine, 1.9f), -0.45, 1e-3);
    assert_near(top_at(engine, 0.9f), -99, 0);
    assert_at(engine, "player", 0.5f, -0.5f + 0.75f);
    finish(&f, engine);
}

TEST(shapes_lie_on_isometric_ground_in_a_map_and_in_a_tile) {
    fixture f = set_up();
    itg_engine *engine = play_map(
        &f, ISOMETRIC,
        TEST_TILES_START "<grid orientation='isometric' width='4' height='2'/><tile id='1'><objectgroup>"
                         "<object x='1' width='1' height='1'/></objectgroup></tile></tileset>" SOLID_CELLS("0,2,0,0")
                             THINGS("<object id='1' y='2' width='2' height='2'>" TEST_SOLID "</object>"));
    assert_near(top_at(engine, 0.25f), -0.375, 1e-3);
    assert_near(top_at(engine, 1.75f), -0.375, 1e-3);
    assert_near(top_at(engine, 1.25f), -99, 0);
    finish(&f, engine);
}

TEST(hexagons_collide_as_hexagons) {
    fixture f = set_up();
    itg_engine *engine =
        play_map(&f, "orientation='hexagonal' tilewidth='8' tileheight='8' hexsidelength='4' staggeraxis='x'",
                 TEST_TILES SOLID_CELLS("0,2,0,0"));
    assert_near(top_at(engine, 1.1f), -0.5, 1e-3);
    assert_near(top_at(engine, 0.875f), -0.75, 1e-3);
    assert_near(top_at(engine, 0.7f), -99, 0);
    finish(&f, engine);
}

/* Two rooms side by side, whose things have the same ids. Only the second has a marker, and a layer called rock. */
static itg_path two_rooms(const fixture *f) {
    test_map(f->maps.text, "west.tmx", ROOM, TEST_TILES "<layer id='1' name='grass'>" FLOOR "</layer>");
    test_map(f->maps.text, "east.tmx", ROOM, TEST_TILES "<layer id='1' name='rock'>" FLOOR "</layer>" THINGS(MARKER));
    return test_file(
        f->maps.text, "land.world",
        "{'type': 'world', 'maps': [{'fileName': 'west.tmx'}, {'fileName': 'east.tmx', 'x': 8, 'y': -2}]}");
}

TEST(a_worlds_maps_are_sectors_that_share_their_art) {
    fixture f = set_up();
    import_with(&f, two_rooms(&f),
                (itg_import_options){.solid = (const char *[]){"rock"}, .solid_count = 1, .start = true});
    assert_true(has_file(&f, itg_sector_path("land", "west").text));
    assert_true(has_file(&f, itg_sector_path("land", "east").text));
    itg_file_list art = itg_folder_list(itg_path_join(f.game.text, "imported").text);
    assert_int_equal(art.count, 2);
    itg_file_list_free(&art);

    itg_engine *engine = test_engine(f.game.text);
    assert_at(engine, "player", 5.5f, -2 + 0.75f);
    assert_near(top_at(engine, 7.5f), -2, 1e-4);
    assert_near(top_at(engine, 3.5f), -99, 0);
    finish(&f, engine);
}

TEST(a_map_keeps_its_nodes_when_the_world_is_rearranged) {
    fixture f = set_up();
    import_with(&f, two_rooms(&f), (itg_import_options){.start = true});
    itg_engine *engine = test_engine(f.game.text);
    test_add(engine, test_id_named(engine, "rock"), "{'name': 'lamp', 'position': [1, 0]}");
    save_and_close(engine);

    import_with(&f, test_file(f.maps.text, "land.world", "{'maps': [{'fileName': 'east.tmx', 'x': 20}]}"),
                (itg_import_options){0});
    assert_false(has_file(&f, itg_sector_path("land", "west").text));
    engine = test_engine(f.game.text);
    assert_at(engine, "lamp", 11, 0);
    finish(&f, engine);
}

TEST(a_bad_world_names_its_cause_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{}", "land.world: the world has no maps"},
        {"{'type': 'map'}", "expected a Tiled world"},
        {"{'maps': [{'fileName': 'west.tmx'}, {'fileName': 'lost.tmx'}]}", "the file 'lost.tmx' is missing"},
        {"{'maps': [{'fileName': 'land.world'}]}", "this is not a Tiled map"},
        {"{'maps': [{'fileName': 'west.tmx', 'x': 1e30}]}", "x: "},
        {"{'patterns': [{'regexp': '(a)'}]}", "regexp: expected 2 groups, for x and y, but found 1"},
        {"{'patterns': [{'regexp': '(e)(a)'}]}", "in 'east.tmx' it captures 'e', which is not a number"},
        {"{'maps': [{'fileName': 'west.tmx'}]}", "there is no layer called 'rock'; the layers are 'grass'"},
    };
    fixture f = set_up();
    two_rooms(&f);
    itg_import_options options = {.solid = (const char *[]){"rock"}, .solid_count = 1};
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        itg_path world = test_file(f.maps.text, "land.world", "%s", cases[i][0]);
        assert_false(itg_import(world.text, f.game.text, options, NULL, &error));
        if (!strstr(error.message, cases[i][1]))
            test_fail("%s", error.message);
        assert_false(has_file(&f, itg_level_path("land").text));
    }
    itg_log_clear(&f.log);
}
