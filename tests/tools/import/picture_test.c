/* Maps drawn by the engine, against what Tiled draws. */
#include "support/maps.h"
#include "tools/import/import.h"

#define ONE_CELL "width='1' height='1'"
#define ONE_PIXEL "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGM4YcQAAALAAPshFMHNAAAAAElFTkSuQmCC"

TEST(each_value_of_the_top_three_bits_flips_as_in_tiled) {
    itg_buffer cells = {0}, objects = {0};
    for (uint32_t flips = 0; flips < 8; flips++) {
        itg_append_format(&cells, "%u,", flips << 29 | 1);
        itg_append_format(&objects, "<object gid='%u' x='%u' y='2'/>", flips << 29 | 1, 2 * flips);
    }

    /* 12/34, 13/24, 34/12, 24/13, 21/43, 31/42, 43/21 and 42/31, side by side. */
    const char *expected = "1213342421314342/3424121343422131";
    itg_path folder = test_map_folder();
    test_assert_draws(test_map(folder.text, "a.tmx", "width='8' height='1'",
                               TEST_TILES "<layer><data encoding='csv'>%s</data></layer>", cells.items),
                      expected);
    test_assert_draws(test_map(folder.text, "a.tmx", "width='8' height='1'", TEST_TILES "<objectgroup>%s</objectgroup>",
                               objects.items),
                      expected);
    itg_array_free(&cells);
    itg_array_free(&objects);
}

TEST(a_sheet_has_margin_spacing_offset_and_a_colour_key) {
    itg_path folder = test_folder();
    test_art(folder.text, "sheet.png", "999999/911902/911934");
    test_assert_draws(test_map(folder.text, "a.tmx", "width='2' height='1'",
                               "<tileset firstgid='1' tilewidth='2' tileheight='2' margin='1' spacing='1'>"
                               "<tileoffset x='1' y='0'/><image source='sheet.png' trans='00fa00'/></tileset><layer>"
                               "<data encoding='csv'>2,0</data></layer>"),
                      "..2./.34.");
}

TEST(oversized_tiles_overlap_in_the_render_order) {
    static const char *const cases[][2] = {{"right-down", "1122/3344/3344"},
                                           {"left-down", "1112/3334/3334"},
                                           {"right-up", "1122/1122/3344"},
                                           {"left-up", "1112/1112/3334"}};
    itg_path folder = test_folder();
    test_art(folder.text, "big.png", "111222333444/111222333444/111222333444");
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        char attributes[80], expected[32];
        snprintf(attributes, sizeof attributes, "width='2' height='2' renderorder='%s'", cases[i][0]);
        snprintf(expected, sizeof expected, "%s%s", cases[i][1], cases[i][1] + 9);
        test_assert_draws(
            test_map(folder.text, "a.tmx", attributes,
                     "<tileset firstgid='1' tilewidth='3' tileheight='3'><image source='big.png'/></tileset>"
                     "<layer><data encoding='csv'>1,2,3,4</data></layer>"),
            expected);
    }
}

TEST(a_collection_has_parts_of_images_embedded_ones_and_animation) {
    test_assert_draws(test_map(test_map_folder().text, "a.tmx", "width='3' height='1'",
                               "<tileset firstgid='1'><tile id='3' x='1' y='0' width='2' height='1'>" TEST_SHEET
                               "</tile><tile id='7'><image format='png'><data encoding='base64'>" ONE_PIXEL
                               "</data></image></tile><tile id='9' width='2' height='1'>" TEST_SHEET
                               "<animation><frame tileid='7' duration='9'/>"
                               "<frame tileid='3' duration='9'/></animation></tile></tileset><layer>"
                               "<data encoding='csv'>4,8,10</data></layer>"),
                      "....../258.88");
}

TEST(tiles_may_be_fitted_to_the_grid) {
    static const char *const cases[][2] = {{"stretch", "1122/1122/1122/1122"},
                                           {"preserve-aspect-fit", "..../1122/1122/...."}};
    itg_path folder = test_map_folder();
    for (int i = 0; i < ITG_COUNT(cases); i++)
        for (int as_object = 0; as_object < 2; as_object++)
            test_assert_draws(test_file(folder.text, "a.tmx",
                                        "<map orientation='orthogonal' tilewidth='4' tileheight='4' " ONE_CELL
                                        "><tileset firstgid='1' tilewidth='2' tileheight='1' tilerendersize='grid' "
                                        "fillmode='%s'>" TEST_SHEET "</tileset>%s</map>",
                                        cases[i][0],
                                        as_object
                                            ? "<objectgroup><object gid='1' y='4' width='4' height='4'/></objectgroup>"
                                            : "<layer><data encoding='csv'>1</data></layer>"),
                              cases[i][1]);
}

TEST(objects_turn_about_their_alignment_even_on_a_grid_that_is_not_square) {
    test_assert_draws(test_file(test_map_folder().text, "a.tmx",
                                "<map orientation='orthogonal' tilewidth='2' tileheight='5' width='2' height='1'>"
                                "<tileset firstgid='1' tilewidth='2' tileheight='2' objectalignment='top'>" TEST_SHEET
                                "</tileset><objectgroup>"
                                "<object gid='1' x='3' y='2' width='4' height='2' rotation='90'/></objectgroup></map>"),
                      ".31./.31./.42./.42./....");
}

TEST(objects_are_drawn_from_the_top_down_unless_by_index) {
    const char *format = TEST_TILES "<objectgroup draworder='%s'><object gid='2' y='3'/><object gid='3' y='2'/>"
                                    "<object gid='1' y='4' visible='0'/><object width='2' height='2'>"
                                    "<text>Hi</text></object></objectgroup>";
    itg_path folder = test_map_folder();
    test_assert_draws(test_map(folder.text, "a.tmx", "width='1' height='2'", format, "topdown"), "66/55/55/..");
    test_assert_draws(test_map(folder.text, "a.tmx", "width='1' height='2'", format, "index"), "66/66/55/..");
}

TEST(groups_move_and_hide_their_layers_and_images_repeat) {
    itg_path folder = test_map_folder();
    test_art(folder.text, "sky.png", "890");
    test_assert_draws(test_map(folder.text, "a.tmx",
                               "width='2' height='1' backgroundcolor='#123456' parallaxoriginx='7'",
                               TEST_TILES "<group offsetx='1' parallaxx='0.5'><imagelayer repeatx='1'>"
                                          "<image source='sky.png'/></imagelayer><layer offsety='1'>"
                                          "<data encoding='csv'>0,1</data></layer></group><group visible='0'><layer>"
                                          "<data encoding='csv'>2,2</data></layer></group>"),
                      "08908/...12/...34");
}

TEST(art_halfway_between_pixels_goes_right_and_down) {
    test_assert_draws(test_map(test_map_folder().text, "a.tmx", ONE_CELL,
                               TEST_TILES "<layer offsetx='0.5' offsety='0.5'><data encoding='csv'>1</data></layer>"),
                      ".../.12/.34");
}

TEST(tint_and_opacity_multiply_down_the_groups) {
    itg_image picture = test_draw_file(
        test_map(test_map_folder().text, "a.tmx", ONE_CELL,
                 TEST_TILES "<group opacity='0.5' tintcolor='#ff80ff'><layer opacity='0.5' tintcolor='#ffff00'>"
                            "<data encoding='csv'>2</data></layer></group>")
            .text);
    const int expected[] = {125, 63, 0, 64};
    for (int i = 0; i < 4; i++)
        assert_near(picture.pixels[i], expected[i], 3);
    itg_image_free(&picture);
}

/* ---- Other layouts, and worlds ---- */

/* Four cells, each with a tile of one colour that is 4 by 2 pixels. */
static itg_path interlocking_map(const char *folder, const char *attributes, const char *objects) {
    test_art(folder, "flat.png", "1111222233334444/1111222233334444");
    return test_file(folder, "a.tmx",
                     "<map %s width='2' height='2' tilewidth='4' tileheight='2'><tileset firstgid='1' tilewidth='4' "
                     "tileheight='2'><image source='flat.png'/></tileset><layer><data encoding='csv'>1,2,3,4</data>"
                     "</layer><objectgroup>%s</objectgroup></map>",
                     attributes, objects);
}

TEST(interlocking_tiles_are_laid_from_the_top_down) {
    static const char *const cases[][2] = {
        {"orientation='isometric'", "..1111../33332222/33444422/..4444.."},
        {"orientation='staggered'", "11112222../1133334444/..33334444"},
        {"orientation='staggered' staggerindex='even'", "..11112222/3333444422/33334444.."},
        {"orientation='staggered' staggeraxis='x'", "1111../112222/333322/334444/..4444"},
        {"orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='2'",
         "...2222/1111222/1114444/3333444/3333..."},
    };
    itg_path folder = test_folder();
    for (int i = 0; i < ITG_COUNT(cases); i++)
        test_assert_draws(interlocking_map(folder.text, cases[i][0], ""), cases[i][1]);
}

TEST(a_tile_object_stands_by_its_middle_on_isometric_ground) {
    test_assert_draws(interlocking_map(test_folder().text, "orientation='isometric'",
                                       "<object gid='1' x='4' y='2' width='2' height='1'/>"),
                      "..1111../33332222/33444112/..4444..");
}

TEST(a_hexagon_turns_by_sixty_degrees_and_by_twice_that) {
    test_assert_draws(
        test_file(test_map_folder().text, "a.tmx",
                  "<map orientation='hexagonal' tilewidth='2' tileheight='2' width='2' height='1'>" TEST_TILES
                  "<layer><data encoding='csv'>%u,%u</data></layer></map>",
                  0x30000001u, 0xb0000001u),
        "4334/2112");
}

TEST(a_world_lays_each_map_whole_over_the_last_at_its_own_scale) {
    itg_path folder = test_map_folder();
    test_map(folder.text, "a.tmx", ONE_CELL, TEST_TILES "<layer><data encoding='csv'>1</data></layer>");
    test_file(folder.text, "at_-1_2.tmx",
              "<map orientation='orthogonal' tilewidth='3' tileheight='2' " ONE_CELL ">" TEST_TILES
              "<layer><data encoding='csv'>2</data></layer><objectgroup/></map>");
    test_assert_draws(
        test_file(folder.text, "a.world",
                  "{'maps': [{'fileName': 'a.tmx', 'x': -2}], 'patterns': [{'regexp': 'at_(-?[0-9])_([0-9])', "
                  "'multiplierX': 3, 'offsetX': 2, 'offsetY': -1}]}"),
        "12../355./.55.");
}

/* ---- The corpus ---- */

static bool pixels_match(const uint8_t *a, const uint8_t *b) {
    enum { TOLERANCE = 8 };
    for (int i = 0; i < 3; i++)
        if (abs(a[i] * a[3] - b[i] * b[3]) > TOLERANCE * 255)
            return false;
    return abs(a[3] - b[3]) <= TOLERANCE;
}

static double share_matching(const itg_image *picture, const itg_image *expected) {
    require(picture->width == expected->width && picture->height == expected->height);
    int drawn = 0, matching = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        const uint8_t *a = picture->pixels + 4 * i, *b = expected->pixels + 4 * i;
        drawn += a[3] || b[3];
        matching += (a[3] || b[3]) && pixels_match(a, b);
    }
    require(drawn > 0);
    return (double)matching / drawn;
}

static void check_corpus_map(const json_t *expected) {
    static const char *const keys[] = {"kind", "tiles", "objects", "size", "origin"};
    const char *name = json_string_value(json_object_get(expected, "file"));
    itg_error error;
    json_t *facts = itg_inspect(test_corpus(name).text, &error);
    assert_ok(facts, error);
    for (int i = 0; i < ITG_COUNT(keys); i++)
        if (!itg_json_equal(json_object_get(facts, keys[i]), json_object_get(expected, keys[i])))
            test_fail("%s: '%s' differs", name, keys[i]);
    json_decref(facts);

    itg_image picture = test_draw_file(test_corpus(name).text), reference;
    assert_ok(
        itg_image_load(test_corpus(json_string_value(json_object_get(expected, "picture"))).text, &reference, &error),
        error);
    double share = share_matching(&picture, &reference);
    print_message("%7.3f%% of %s\n", 100 * share, name);
    assert_true(share >= 0.99);
    itg_image_free(&picture);
    itg_image_free(&reference);
}

TEST(every_map_and_world_in_the_corpus_matches_its_counts_and_picture) {
    json_t *entries = itg_json_load(test_corpus("expected.json").text, NULL), *entry;
    size_t index, checked = 0;
    json_array_foreach (entries, index, entry) {
        if (strcmp(json_string_value(json_object_get(entry, "kind")), "tiled") == 0) {
            check_corpus_map(entry);
            checked++;
        }
    }
    assert_true(checked > 0);
    json_decref(entries);
}
