#include "support/maps.h"
#include "tools/import/tiled/map.h"

#define TWO_BY_TWO "width='2' height='2'"
#define JSON_MAP                                                                                                       \
    "{'type': 'map', 'orientation': 'orthogonal', 'width': 2, 'height': 2, 'tilewidth': 2, 'tileheight': 2, "
#define JSON_TILESET "{'firstgid': 1, 'image': 'tiles.png', 'tilewidth': 2, 'tileheight': 2"

/* The cells 1, 0, 2 flipped, 4. */
#define PLAIN "AQAAAAAAAAACAACABAAAAA=="
#define ZLIB "eJxjZIAAJgaGBhYgDQACwACI"
#define GZIP "H4sIAAAAAAACA2NkgAAmBoYGFiANAHz6cj4QAAAA"
#define ZSTD "KLUv/QBYgQAAAQAAAAAAAAACAACABAAAAA=="
/* 20,000 zero bytes. */
#define BOMB "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"

static itg_tiled_map *read_map(itg_path path) {
    itg_error error;
    itg_tiled_map *map = itg_tiled_read(path.text, &error);
    assert_ok(map, error);
    return map;
}

static void assert_refused(itg_path path, const char *message) {
    itg_error error;
    if (itg_tiled_read(path.text, &error))
        test_fail("%s was read, but should have given: %s", path.text, message);
    assert_contains(error.message, message);
}

static void assert_the_four_cells(itg_path path) {
    itg_tiled_map *map = read_map(path);
    const itg_tiled_cell expected[] = {1, 0, 2 | ITG_TILED_FLIP_X, 4};
    assert_memory_equal(map->layers.items[0].chunks.items[0].cells, expected, sizeof expected);
    assert_int_equal(itg_tiled_count_tiles(map), 3);
    itg_tiled_free(map);
}

static void assert_prints_as(const json_t *value, const char *expected) {
    itg_buffer text = {0};
    itg_json_print(&text, value);
    itg_each (letter, &text)
        *letter = (char)(*letter == '"' ? '\'' : *letter);
    assert_string_equal(text.items, expected);
    itg_array_free(&text);
}

TEST(every_encoding_gives_the_same_cells) {
    static const char *const packed[][2] = {{"", PLAIN}, {"zlib", ZLIB}, {"gzip", GZIP}, {"zstd", ZSTD}};
    itg_path folder = test_map_folder();
    for (int i = 0; i < ITG_COUNT(packed); i++) {
        assert_the_four_cells(test_map(folder.text, "a.tmx", TWO_BY_TWO,
                                       TEST_TILES
                                       "<layer><data encoding='base64' compression='%s'>\r\n %s\n</data></layer>",
                                       packed[i][0], packed[i][1]));
        assert_the_four_cells(test_file(
            folder.text, "a.tmj",
            JSON_MAP "'tilesets': [" JSON_TILESET
                     "}], 'layers': [{'type': 'tilelayer', 'encoding': 'base64', 'compression': '%s', 'data': '%s'}]}",
            packed[i][0], packed[i][1]));
    }

    /* The last cell of the first has the bit that only hexagonal maps use. */
    assert_the_four_cells(test_map(folder.text, "a.tmx", TWO_BY_TWO,
                                   TEST_TILES
                                   "<layer><data encoding='csv'>\n1, 0,\n2147483650,268435460\n</data></layer>"));
    assert_the_four_cells(test_map(
        folder.text, "a.tmx", TWO_BY_TWO,
        TEST_TILES "<layer><data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='4'/></data></layer>"));
    assert_the_four_cells(test_file(folder.text, "a.json",
                                    JSON_MAP "'tilesets': [" JSON_TILESET
                                             "}], 'layers': [{'type': 'tilelayer', 'data': [1, 0, 2147483650, 4]}]}"));
}

TEST(an_infinite_maps_picture_is_its_occupied_chunks_and_the_offsets) {
    itg_tiled_map *map =
        read_map(test_map(test_map_folder().text, "a.tmx", TWO_BY_TWO " infinite='1'",
                          TEST_TILES "<group offsetx='-1'><layer offsetx='-2.5' offsety='4'><data encoding='csv'>"
                                     "<chunk x='-18' y='3' width='2' height='1'>0,1</chunk>"
                                     "<chunk x='64' y='64' width='1' height='1'>0</chunk>"
                                     "<chunk x='0' y='16' width='1' height='1'>2</chunk></data></layer></group><layer>"
                                     "<data encoding='csv'/></layer>"));

    itg_tiled_area area = itg_tiled_picture_area(map), expected = {-68, 0, 100, 68};
    assert_memory_equal(&area, &expected, sizeof area);
    itg_tiled_free(map);
}

TEST(properties_keep_their_types_in_both_forms) {
    const char *expected = "{'text': 'two\\nlines', 'count': -3, 'share': 0.5, 'on': true, 'tint': [1, 0, 0.2, 0], "
                           "'door': {'@object': 7}, 'stats': {'health': 2, 'armour': {'heavy': false}}, "
                           "'route': [1, ['a']]}";
    itg_path folder = test_folder();
    itg_path paths[] = {
        test_map(folder.text, "a.tmx", TWO_BY_TWO,
                 "<properties><property name='text'>two\r\nlines</property>"
                 "<property name='count' type='int' value='-3'/>"
                 "<property name='share' type='float' value='0.5'/>"
                 "<property name='on' type='bool' value='true'/>"
                 "<property name='tint' type='color' value='#00ff0033'/>"
                 "<property name='door' type='object' value='7'/>"
                 "<property name='stats' type='class' propertytype='Stats'><properties>"
                 "<property name='health' type='int' value='2'/><property name='armour' type='class'>"
                 "<properties>"
                 "<property name='heavy' type='bool' value='false'/></properties></property></properties></property>"
                 "<property name='route' type='list'> <item type='int' value='1'/><item type='list'>"
                 "<item value='a'/></item></property></properties>"),
        test_file(folder.text, "a.tmj",
                  JSON_MAP "'layers': [], 'properties': [{'name': 'text', 'value': 'two\\nlines'}, "
                           "{'name': 'count', 'type': 'int', 'value': -3}, "
                           "{'name': 'share', 'type': 'float', 'value': 0.5}, "
                           "{'name': 'on', 'type': 'bool', 'value': true}, "
                           "{'name': 'tint', 'type': 'color', 'value': '#00ff0033'}, "
                           "{'name': 'door', 'type': 'object', 'value': 7}, "
                           "{'name': 'stats', 'type': 'class', 'value': {'health': 2, 'armour': {'heavy': false}}}, "
                           "{'name': 'route', 'type': 'list', 'value': [{'type': 'int', 'value': 1}, "
                           "{'type': 'list', 'value': [{'type': 'string', 'value': 'a'}]}]}]}"),
    };
    for (int i = 0; i < ITG_COUNT(paths); i++) {
        itg_tiled_map *map = read_map(paths[i]);
        assert_prints_as(map->properties, expected);
        itg_tiled_free(map);
    }
}

TEST(old_json_keeps_tiles_and_properties_in_objects) {
    itg_tiled_map *map = read_map(
        test_file(test_map_folder().text, "a.json",
                  JSON_MAP "'version': 1, 'properties': {'Solid': 'true'}, 'layers': [], 'tilesets': [" JSON_TILESET
                           ", 'tiles': {'2': {'type': 'lava', 'animation': [{'tileid': 3, 'duration': 50}]}}, "
                           "'tileproperties': {'2': {'heat': 9}}}]}"));

    assert_true(itg_tiled_flag(map->properties, "solid", false));
    assert_string_equal(map->tiles.items[2].class_name, "lava");
    assert_int_equal(map->tiles.items[2].frames.count, 1);
    assert_prints_as(map->tiles.items[2].properties, "{'heat': 9}");
    itg_tiled_free(map);
}

TEST(an_object_inherits_from_its_template_and_then_its_tile) {
    itg_path folder = test_map_folder();
    test_file(folder.text, "sets/Pièces d or.tsj",
              "{'type': 'tileset', 'image': '..\\\\TILES.png', 'tilewidth': 2, 'tileheight': 2, 'tiles': [{'id': 1, "
              "'class': 'coin', 'properties': [{'name': 'worth', 'type': 'int', 'value': 1}, "
              "{'name': 'metal', 'value': 'tin'}, {'name': 'round', 'type': 'bool', 'value': true}]}]}");
    test_file(folder.text, "kinds/coin.tx",
              "<template><tileset firstgid='10' source='../Sets/Pièces d or.tsj'/>"
              "<object name='gold' gid='11' rotation='90'><properties>"
              "<property name='metal' value='gold'/>"
              "<property name='worth' type='int' value='5'/></properties></object></template>");
    itg_tiled_map *map = read_map(test_map(
        folder.text, "a.tmx", TWO_BY_TWO,
        TEST_TILES "<objectgroup draworder='index'><object id='1' template='kinds\\coin.tx' x='3' y='4'>"
                   "<properties><property name='worth' type='int' value='50'/></properties></object>"
                   "<object id='2' template='kinds/coin.tx' name='fake' gid='3' width='6' height='8'/></objectgroup>"));

    const itg_tiled_object *coin = &map->layers.items[0].objects.items[0], *fake = coin + 1;
    assert_string_equal(coin->name, "gold");
    assert_string_equal(coin->class_name, "coin");
    assert_true(coin->rotation == 90 && coin->size.x == 2 && itg_tiled_tile_in(map, coin->cell)->tileset == 1);
    assert_prints_as(coin->properties, "{'worth': 50, 'metal': 'gold', 'round': true}");

    assert_string_equal(fake->class_name, "");
    assert_true(fake->size.y == 8 && itg_tiled_tile_in(map, fake->cell)->tileset == 0);
    assert_prints_as(fake->properties, "{'metal': 'gold', 'worth': 5}");
    itg_tiled_free(map);
}

static void assert_class_is_cafe(itg_path path) {
    itg_tiled_map *map = read_map(path);
    assert_string_equal(map->class_name, "café");
    itg_tiled_free(map);
}

TEST(text_may_be_in_any_declared_or_marked_encoding) {
    const char *format = "%s<?xml version='1.0' encoding='%s'?><map class='%s' orientation='orthogonal' " TWO_BY_TWO
                         " tilewidth='2' tileheight='2'/>";
    itg_path folder = test_folder();
    assert_class_is_cafe(test_file(folder.text, "a.tmx", format, "\xef\xbb\xbf", "windows-1252", "café"));
    assert_class_is_cafe(test_file(folder.text, "a.tmx", format, "\r\n", "UTF-8", "café"));
    assert_refused(test_file(folder.text, "a.tmx", format, "", "UTF-8", "caf\xe9"), "the text is not UTF-8");
    assert_refused(test_file(folder.text, "a.tmx", format, "", "runes", "cafe"), "encoding 'runes' is unknown");
    itg_path latin = test_file(folder.text, "a.tmx", format, "", "windows-1252", "caf\xe9");
    assert_class_is_cafe(latin);

    itg_buffer narrow = {0}, wide = {0};
    require(itg_file_read(latin.text, &narrow, NULL));
    itg_append_text(&wide, "\xff\xfe");
    itg_each (letter, &narrow)
        itg_append(&wide, (const char[]){*letter, 0}, 2);
    require(itg_file_write(latin.text, wide.items, (size_t)wide.count, NULL));
    assert_class_is_cafe(latin);
    itg_array_free(&narrow);
    itg_array_free(&wide);
}

TEST(a_bad_map_gives_file_place_and_cause) {
    static const char *const cases[][2] = {
        {"<layer name='a'><data encoding='csv'>1,2,3</data></layer>", "a.tmx:3: layer 'a': data: there are 3 cells"},
        {"<layer name='a'><data encoding='csv'>1,2,3,4,1</data></layer>",
         "there are 5 cells, but its width and height call for 4"},
        {"<layer name='a'><data encoding='csv'>1,2,x,4</data></layer>", "cell 3 is not a tile id"},
        {"<layer name='a'><data encoding='csv'>1,2,3,5</data></layer>",
         "cell (1, 1): tile id 5 would be tile 4 of the tileset 'tiles'"},
        {"<layer><data encoding='base64'>AAAA!</data></layer>", "character 5 is not base64"},
        {"<layer><data encoding='base64'>AAAA</data></layer>", "there are 3 bytes"},
        {"<layer><data encoding='base64' compression='zlib'>" BOMB "</data></layer>", "more than the 16 bytes"},
        {"<layer><data encoding='base64' compression='zstd'>" ZLIB "</data></layer>", "compressed data is damaged"},
        {"<layer><data encoding='base64' compression='lzma'/></layer>",
         "compression: expected none, zlib, gzip or zstd"},
        {"<layer width='99999' height='99999'/>", "past the limit"},
        {"<group name='g'><layer name='a' opacity='half'/></group>",
         "layer 'g': layer 'a': opacity: expected a number, but found 'half'"},
        {"<imagelayer><image source='sky.png'/></imagelayer>", "image: the file 'sky.png' is missing"},
        {"<imagelayer><image source='loop.tx'/></imagelayer>", "loop.tx: "},
        {"<imagelayer tintcolor='red'/>", "tintcolor: expected a colour"},
        {"<tileset firstgid='9' source='loop.tx'/>",
         "loop.tx:1: expected a Tiled tileset, but this is a 'template' file"},
        {"<objectgroup><object id='4' gid='77'/></objectgroup>", "object 4: gid: tile id 77"},
        {"<objectgroup><object><polygon points='0,0 1'/></object></objectgroup>", "polygon: point 2"},
        {"<objectgroup><object template='loop.tx'/></objectgroup>", "loop.tx leads back to itself"},
        {"<properties><property name='n' type='int' value='1.5'/></properties>",
         "property 'n': value: expected a whole number"},
        {"<layer>", "a.tmx:4:3: mismatched tag"},
    };
    itg_path folder = test_map_folder();
    test_file(folder.text, "loop.tx", "<template><object template='loop.tx'/></template>");
    for (int i = 0; i < ITG_COUNT(cases); i++)
        assert_refused(test_map(folder.text, "a.tmx", TWO_BY_TWO, TEST_TILES "\n%s", cases[i][0]), cases[i][1]);
}

TEST(a_bad_file_gives_file_place_and_cause) {
    static const char *const cases[][2] = {
        {"<map version='2.0'/>", "version: the file has format 2.0, which is newer"},
        {"{'version': '1.13'}", "newer than this engine reads (1.12)"},
        {"<map orientation='oblique'/>", "orientation: "},
        {"{'frames': {}}", "this is not a Tiled map"},
        {"[1]", "a.tmj: expected an object, but found a list"},
        {"{'orientation': 'orthogonal', 'tilewidth': '2'}",
         "tilewidth: expected a whole number, but found the text '2'"},
        {"{'orientation': 'orthogonal', 'tilewidth': 0}",
         "tilewidth: expected a whole number from 1 to 16384, but found 0"},
        {JSON_MAP "'layers': {}}", "layers: expected a list, but found an object"},
        {JSON_MAP "'layers': [{'type': 'tilelayer', 'data': 'abc'}]}", "layers[0]: data: expected a list of tile ids"},
        {JSON_MAP "'layers': [{'type': 'tilelayer', 'data': [0, 0, -1, 0]}]}", "cell 3 is not a tile id"},
    };
    itg_path folder = test_folder();
    for (int i = 0; i < ITG_COUNT(cases); i++)
        assert_refused(test_file(folder.text, "a.tmj", "%s", cases[i][0]), cases[i][1]);
}

/* `name` is the map or a file that it reads. `spare` bytes at its end say nothing. */
static void assert_every_cut_is_refused(itg_path map, const char *name, int spare) {
    itg_path path = itg_path_join(itg_path_folder(map.text).text, name);
    itg_buffer whole = {0};
    require(itg_file_read(path.text, &whole, NULL));
    for (int size = 0; size <= whole.count; size++) {
        FILE *file = fopen(path.text, "wb");
        require(file && fwrite(whole.items, 1, (size_t)size, file) == (size_t)size && fclose(file) == 0);
        if (size < whole.count - spare)
            assert_refused(map, name);
    }
    itg_tiled_free(read_map(map));
    itg_array_free(&whole);
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
    enum { PNG_END = 12 };
    itg_path folder = test_map_folder();
    test_file(folder.text, "set.tsj", JSON_TILESET "}");
    itg_path map =
        test_map(folder.text, "a.tmx", TWO_BY_TWO,
                 "<tileset firstgid='1' source='set.tsj'/><layer><data encoding='csv'>1,2,3,4</data></layer>");
    assert_every_cut_is_refused(map, "a.tmx", 1);
    assert_every_cut_is_refused(map, "set.tsj", 0);
    assert_every_cut_is_refused(map, "tiles.png", PNG_END);
}
