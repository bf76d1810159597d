#include "sim/content/tilemap.h"
#include "support/studio.h"

static itg_node spawn_map(studio *s, const char *rows, const char *more) {
    return test_spawn(s->engine, ITG_NO_NODE,
                      "{'tilemap': {'tilesets': ['a.tileset.json'], 'tiles': {'rows': [%s]} %s}}", rows, more);
}

static void fill(studio *s, itg_node map, int reach, int tile) {
    ITG_ARRAY(itg_cell_change) changes = {0};
    for (int y = -reach; y < reach; y++)
        for (int x = -reach; x < reach; x++)
            itg_push(&changes, (itg_cell_change){x, y, itg_cell_of(0, tile, (uint32_t)(x + y) & 7)});
    require(itg_tilemap_paint(s->engine->world, map, changes.items, changes.count, NULL));
    itg_array_free(&changes);
}

static void assert_green_at_every_zoom_and_pan(studio *s) {
    static const float zooms[] = {1, 1.37f, 2.5f, 0.31f};
    for (int i = 0; i < ITG_COUNT(zooms); i++) {
        for (int step = 0; step <= 16; step++) {
            float zoom = 2 * zooms[i], pan = (float)step / 16 / zoom;
            studio_shoot_area(s, itg_v2(pan - 9, pan * 3 - 7), zoom, 24, 18);
            assert_int_equal(count_of_letter(s, 'G'), 24 * 18);
        }
    }
}

TEST(a_green_tile_among_magenta_ones_never_bleeds_or_cracks) {
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "MMMMMM/MMMMMM/MMGGMM/MMGGMM/MMMMMM/MMMMMM");
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 2, 'columns': 3, 'count': 9}");
    itg_node map = spawn_map(&s, "", "");
    fill(&s, map, 48, 4);
    assert_green_at_every_zoom_and_pan(&s);

    s.multisampling = 4;
    provide_text(s.engine, "a.png.json", "{'format': 1, 'filter': 'linear'}");
    itg_set_rotation(s.engine->world, map, itg_quat_from_axis(itg_v3(0, 0, 1), 17));
    assert_green_at_every_zoom_and_pan(&s);

    /* An offset takes the tiles out of their cached chunks. */
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 2, 'columns': 3, 'count': 9, 'offset': [1, 1]}");
    assert_green_at_every_zoom_and_pan(&s);
    studio_close(&s);
}

TEST(the_three_flips_turn_a_tile_eight_ways_in_a_map_and_in_a_sprite) {
    static const char *const expected[] = {"RG/BW", "RB/GW", "BW/RG", "GW/RB", "GR/WB", "BR/WG", "WB/GR", "WG/BR"};
    static const char *const truth[] = {"false", "true"};
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RG/BW");
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 2, 'columns': 1, 'count': 1}");

    for (uint32_t flips = 0; flips < 8; flips++) {
        itg_cell_change change = {-1, -1, itg_cell_of(0, 0, flips)};
        require(itg_tilemap_paint(s.engine->world, spawn_map(&s, "", ""), &change, 1, NULL));
        studio_shoot_area(&s, itg_v2(-1, -1), 2, 2, 2);
        assert_picture(&s, expected[flips]);
        studio_clear(&s);

        test_spawn(
            s.engine, ITG_NO_NODE,
            "{'sprite': {'tileset': 'a.tileset.json', 'origin': 0, 'flip_x': %s, 'flip_y': %s, 'flip_diagonal': %s}}",
            truth[flips >> 2], truth[flips >> 1 & 1], truth[flips & 1]);
        studio_shoot_area(&s, itg_v2(0, 0), 2, 2, 2);
        assert_picture(&s, expected[flips]);
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(oversized_tiles_overlap_in_the_render_order_across_chunks) {
    static const char *const cases[][2] = {{"right_down", "RGG/BWW/BWW"},
                                           {"right_up", "RGG/RGG/BWW"},
                                           {"left_down", "RRG/BBW/BBW"},
                                           {"left_up", "RRG/RRG/BBW"}};
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RRGGBBWW/RRGGBBWW");
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 2, 'columns': 4, 'count': 4, 'pixels_per_metre': 1}");

    for (int i = 0; i < ITG_COUNT(cases); i++) {
        char order[64];
        snprintf(order, sizeof order, ", 'render_order': '%s'", cases[i][0]);
        spawn_map(&s, "[-1, 0, '0 1'], [-1, -1, '2 3']", order);
        studio_shoot_area(&s, itg_v2(-1, -1), 1, 3, 3);
        assert_picture(&s, cases[i][1]);

        /* Its cell is out of sight, but the tile is not. */
        studio_shoot_area(&s, itg_v2(1.25f, 1.25f), 2, 1, 1);
        assert_picture(&s, "G");
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(a_map_mixes_an_atlas_with_a_collection_and_plays_animations) {
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "MMMMM/MRMGM/MMMMM");
    provide_image(s.engine, "b.png", "MB/MC");
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 1, 'columns': 2, 'count': 2, 'margin': 1, 'spacing': 1,"
                 " 'tiles': [{'id': 0, 'frames': [[0, 0.1], [1, 0.2]]}]}");
    provide_text(s.engine, "b.tileset.json",
                 "{'format': 1, 'pixels_per_metre': 1, 'offset': [1, 0],"
                 " 'tiles': [{'id': 70, 'image': 'b.png', 'source': [1, 0, 1, 2]}]}");
    spawn_map(&s, "[0, 1, '1 0']", "");
    test_spawn(
        s.engine, ITG_NO_NODE,
        "{'tilemap': {'tilesets': ['a.tileset.json', 'b.tileset.json'], 'tiles': {'rows': [[0, 0, '0 1:70']]}}}");

    static const struct {
        int ticks;
        const char *picture;
    } moments[] = {{5, "GRB/R.C"}, {1, "GGB/G.C"}, {11, "GGB/G.C"}, {1, "GRB/R.C"}};
    for (int i = 0; i < ITG_COUNT(moments); i++) {
        test_step(s.engine, moments[i].ticks);
        studio_shoot_area(&s, itg_v2(0, 0), 1, 3, 2);
        assert_picture(&s, moments[i].picture);
    }
    studio_close(&s);
}

TEST(only_chunks_in_view_are_drawn_and_only_changed_ones_are_sent_again) {
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "GR");
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 1, 'columns': 2, 'count': 2}");
    itg_node map = spawn_map(&s, "", "");
    fill(&s, map, 128, 0);

    studio_shoot_area(&s, itg_v2(-2, -1), 1, 4, 2);
    studio_shoot_area(&s, itg_v2(-1, -1), 1, 4, 2);
    assert_int_equal(itg_renderer_statistics(s.renderer).draw_calls, 4);
    assert_int_equal(itg_renderer_statistics(s.renderer).uploads, 0);

    require(itg_tilemap_paint(s.engine->world, map, &(itg_cell_change){0, 0, itg_cell_of(0, 1, 0)}, 1, NULL));
    studio_shoot_area(&s, itg_v2(-1, -1), 1, 4, 2);
    assert_int_equal(itg_renderer_statistics(s.renderer).uploads, 1);
    assert_picture(&s, "GRGG/GGGG");

    /* A tile that was opaque must now be blended. */
    provide_image(s.engine, "a.png", "B.");
    studio_shoot_area(&s, itg_v2(-1, -1), 1, 4, 2);
    assert_picture(&s, "B.BB/BBBB");
    studio_close(&s);
}

TEST(a_picture_wider_than_any_framebuffer_has_every_tile_in_its_place) {
    enum { WIDTH = 20000 };
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RGB");
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 1, 'columns': 3, 'count': 3}");
    itg_cell_change *changes = itg_new_array(itg_cell_change, WIDTH);
    for (int x = 0; x < WIDTH; x++)
        changes[x] = (itg_cell_change){x, x % 2, itg_cell_of(0, x % 3, 0)};
    require(itg_tilemap_paint(s.engine->world, spawn_map(&s, "", ""), changes, WIDTH, NULL));
    itg_free(changes);

    studio_shoot_area(&s, itg_v2(0, 0), 1, WIDTH, 2);
    for (int x = 0; x < WIDTH; x++) {
        assert_int_equal(letter_at(&s, x, 1 - x % 2), "RGB"[x % 3]);
        assert_int_equal(letter_at(&s, x, x % 2), '.');
    }
    studio_close(&s);
}
