#include "core/assets/tile_paint.h"

#include "core/assets/store.h"
#include "core/assets/tileset_edit.h"
#include "core/base/hash.h"
#include "support/test.h"

typedef struct {
    itg_store *store;
    itg_blob blob;
    itg_cell_places places;
    itg_cell_changes changes;
} board;

static const itg_tile_grid *grid_of(const board *b) {
    return itg_tile_grid_of(b->store, b->blob);
}

static void commit(board *b) {
    require(itg_tile_grid_change(b->store, &b->blob, b->changes.items, b->changes.count, NULL));
    b->changes.count = b->places.count = 0;
}

static void close_board(board *b) {
    itg_array_free(&b->places);
    itg_array_free(&b->changes);
    itg_store_free(b->store);
}

TEST(a_line_has_no_gaps) {
    itg_random random = {3};
    itg_cell_places line = {0};
    for (int round = 0; round < 200; round++) {
        itg_cell_place to = {itg_random_below(&random, 21) - 10, itg_random_below(&random, 21) - 10};
        line.count = 0;
        itg_cells_on_line((itg_cell_place){0, 0}, to, &line);
        assert_int_equal(line.count, abs(to.x) + abs(to.y) + 1);
        assert_memory_equal(&itg_last(&line), &to, sizeof to);
    }
    itg_array_free(&line);
}

TEST(a_fill_stops_at_walls_and_at_its_limit) {
    board b = {itg_store_new()};
    for (int i = 0; i < 25; i++)
        if (i % 5 % 4 == 0 || i / 5 % 4 == 0)
            itg_push(&b.changes, (itg_cell_change){i % 5 - 2, i / 5 - 2, 1});
    commit(&b);

    itg_cell_box limit = {{-4, -4}, {4, 4}};
    assert_true(itg_cells_like(grid_of(&b), (itg_tile_layout){0}, (itg_cell_place){0, 0}, limit, &b.places));
    assert_int_equal(b.places.count, 9);
    assert_false(itg_cells_like(grid_of(&b), (itg_tile_layout){0}, (itg_cell_place){3, 0}, limit, &b.places));
    assert_int_equal(b.places.count, 9 + 81 - 25);
    close_board(&b);
}

/* Where the pixel (1, 3) of the pattern's tile 7 lands, from the pattern's middle. */
static itg_vec3 landmark(const itg_tile_pattern *pattern) {
    int i = 0;
    while (itg_cell_tile(pattern->cells.items[i]) != 7)
        i++;
    int row = i / pattern->width;
    itg_rect cell = {i % pattern->width - pattern->width / 2.0f, row - pattern->height / 2.0f, 1, 1};
    itg_affine placement = itg_art_placement(itg_v2(16, 16), cell, itg_cell_flips(pattern->cells.items[i]));
    return itg_affine_point(&placement, itg_v3(1, 3, 0));
}

TEST(a_pattern_flips_and_turns_as_one_picture) {
    itg_random random = {4};
    itg_tile_pattern pattern = {3, 2};
    for (int i = 0; i < 6; i++)
        itg_push(&pattern.cells, itg_cell_of(0, 7 + i, 0));

    for (int i = 0; i < 100; i++) {
        itg_vec3 was = landmark(&pattern), expected[] = {{-was.x, was.y}, {was.x, -was.y}, {was.y, -was.x}};
        int move = itg_random_below(&random, 3);
        if (move == 2)
            itg_pattern_turn(&pattern);
        else
            itg_pattern_flip(&pattern, move ? ITG_FLIP_Y : ITG_FLIP_X);
        assert_vec3_near(landmark(&pattern), expected[move], 1e-5);
    }
    itg_array_free(&pattern.cells);
}

static const itg_tileset *tileset_of(itg_store *store, const json_t *file) {
    itg_buffer text = {0};
    itg_print_tileset(&text, file);
    itg_blob version = itg_store_put_text(store, itg_buffer_text(&text));
    itg_array_free(&text);
    return itg_tileset_from(store, version, "t", NULL);
}

/* Tile N has terrain 1 at each mark whose bit N has, and `other` at the rest; but none at the marks not `used`. */
static const itg_tileset *every_tile(board *b, unsigned used, uint8_t other) {
    json_t *file = itg_tileset_of_atlas("art.png", 256, 256, (itg_atlas_layout){16, 16}, NULL);
    json_object_set_new(file, "terrains", json_pack("[{ss}{ss}]", "name", "rock", "name", "sand"));
    for (int id = 0; id < 256; id++) {
        uint8_t marks[8] = {0};
        for (int i = 0; i < 8 && !(id & ~used); i++)
            marks[i] = !(used >> i & 1) ? 0 : id >> i & 1 ? 1 : other;
        itg_tileset_set(&file, id, "terrain", itg_terrain_marks_json(marks));
    }
    const itg_tileset *tileset = tileset_of(b->store, file);
    json_decref(file);
    require(tileset);
    return tileset;
}

static int tile_at(const board *b, int x, int y) {
    return itg_cell_tile(itg_tile_grid_cell(grid_of(b), x, y));
}

TEST(terrain_always_matches_its_neighbours) {
    itg_random random = {5};
    board b = {itg_store_new()};
    itg_terrain_paint rock = {every_tile(&b, 0xff, 0), 0, 1};
    bool filled[10][10] = {0};
    for (int i = 0; i < 300; i++) {
        itg_cell_place at = {1 + itg_random_below(&random, 8), 1 + itg_random_below(&random, 8)};
        filled[at.y][at.x] = i % 3 > 0;
        itg_push(&b.places, at);
        assert_true(itg_paint_terrain(grid_of(&b), rock, &b.places, i % 3 == 0, &b.changes));
        commit(&b);
    }

    for (int cell = 0; cell < 64; cell++) {
        int x = 1 + cell % 8, y = 1 + cell / 8, expected = 0;
        for (int i = 0; i < 8; i++) {
            itg_cell_place step = itg_terrain_steps[i];
            expected |= (filled[y + step.y][x] && filled[y][x + step.x] && filled[y + step.y][x + step.x]) << i;
        }
        assert_int_equal(tile_at(&b, x, y) >= 0, filled[y][x]);
        if (filled[y][x] && expected)
            assert_int_equal(tile_at(&b, x, y), expected);
    }
    close_board(&b);
}

TEST(one_terrain_fades_into_another_by_its_corners) {
    board b = {itg_store_new()};
    const itg_tileset *tileset = every_tile(&b, 0xaa, 2);
    itg_cells_in_box((itg_cell_box){{-2, -2}, {2, 2}}, &b.places);
    itg_paint_terrain(grid_of(&b), (itg_terrain_paint){tileset, 0, 2}, &b.places, false, &b.changes);
    commit(&b);
    assert_int_equal(grid_of(&b)->cell_count, 25);

    itg_push(&b.places, (itg_cell_place){0, 0});
    itg_paint_terrain(grid_of(&b), (itg_terrain_paint){tileset, 0, 1}, &b.places, false, &b.changes);
    commit(&b);
    assert_int_equal(tile_at(&b, 0, 0), 0xaa);
    assert_int_equal(tile_at(&b, -1, 0), 0x0a);
    assert_int_equal(tile_at(&b, 1, 1), 0x20);
    assert_int_equal(tile_at(&b, 2, 0), 0);
    close_board(&b);
}

TEST(removing_a_terrain_numbers_the_others_anew) {
    board b = {itg_store_new()};
    json_t *file = itg_tileset_without_terrain(every_tile(&b, 0xaa, 2), 1);
    const itg_tileset *tileset = tileset_of(b.store, file);
    require(tileset);
    assert_string_equal(tileset->terrains[0].name, "sand");
    assert_memory_equal(tileset->tiles[0x0a].terrain, ((uint8_t[]){0, 0, 0, 0, 0, 1, 0, 1}), 8);
    json_decref(file);
    close_board(&b);
}
