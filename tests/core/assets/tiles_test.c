#include "core/assets/tile_grid.h"
#include "core/assets/tileset.h"
#include "core/base/hash.h"
#include "support/studio.h"

static itg_blob through_json(itg_store *store, itg_blob grid) {
    json_t *json = itg_tile_grid_encode(itg_store_get(store, grid));
    itg_buffer bytes = {0};
    itg_error error;
    assert_ok(itg_tile_grid_decode(json, &bytes, &error), error);
    itg_blob read = itg_store_put(store, bytes.items, (size_t)bytes.count);
    itg_array_free(&bytes);
    json_decref(json);
    return read;
}

TEST(a_grid_agrees_with_a_plain_array_through_changes_and_json) {
    enum { SIDE = 90, HALF = SIDE / 2 };
    itg_cell plain[SIDE][SIDE] = {0};
    itg_store *store = itg_store_new();
    itg_random random = {5};
    itg_blob grid = 0;
    for (int round = 0; round < 40; round++) {
        itg_cell_change changes[60];
        for (int i = 0; i < ITG_COUNT(changes); i++) {
            int x = itg_random_below(&random, SIDE), y = itg_random_below(&random, SIDE);
            plain[y][x] = i % 4 ? itg_cell_of(i % 3, itg_random_below(&random, 5000), (uint32_t)round % 8) : 0;
            changes[i] = (itg_cell_change){x - HALF, y - HALF, plain[y][x]};
        }
        require(itg_tile_grid_change(store, &grid, changes, ITG_COUNT(changes), NULL));
        assert_int_equal(through_json(store, grid), grid);
    }

    int filled = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        assert_int_equal(itg_tile_grid_cell(itg_tile_grid_of(store, grid), x - HALF, y - HALF), plain[y][x]);
        filled += plain[y][x] != 0;
    }
    assert_int_equal(itg_tile_grid_of(store, grid)->cell_count, filled);
    itg_store_free(store);
}

TEST(far_islands_cost_a_row_each_and_erasing_them_leaves_nothing) {
    itg_store *store = itg_store_new();
    itg_blob grid = 0;
    itg_cell_change changes[] = {{-1000000, 2, itg_cell_of(0, 0, 0)},
                                 {7, 2, itg_cell_of(2, 5, ITG_FLIP_X | ITG_FLIP_DIAGONAL)},
                                 {9, 2, itg_cell_of(0, 1, 0)},
                                 {0, 900000, itg_cell_of(0, 3, ITG_FLIP_Y)}};
    require(itg_tile_grid_change(store, &grid, changes, ITG_COUNT(changes), NULL));
    json_t *json = itg_tile_grid_encode(itg_store_get(store, grid));
    json_t *expected = test_json("{'rows': [[0, 900000, '3v'], [-1000000, 2, '0'], [7, 2, '2:5hd . 1']]}");
    assert_true(itg_json_equal(json, expected));

    itg_error error;
    assert_false(itg_tile_grid_change(store, &grid, &(itg_cell_change){INT32_MIN, 0, 1}, 1, &error));
    assert_contains(error.message, "from the origin");

    for (int i = 0; i < ITG_COUNT(changes); i++)
        changes[i].cell = 0;
    require(itg_tile_grid_change(store, &grid, changes, ITG_COUNT(changes), NULL));
    assert_int_equal(grid, 0);
    json_decref(json);
    json_decref(expected);
    itg_store_free(store);
}

TEST(a_tileset_gives_each_tile_its_art_outlines_and_data) {
    itg_engine *engine = test_engine(NULL);
    provide_text(
        engine, "a.tileset.json",
        "{'format': 1, 'image': 'a.png', 'tile_size': [16, 8], 'columns': 4, 'count': 12, 'margin': 1, 'spacing': 2,"
        " 'terrains': [{'name': 'rock'}], 'tiles': [{'id': 11, 'collision': [[[0, 8], [16, 0], [16, 8]]],"
        " 'one_way': true, 'class': 'ramp', 'properties': {'grip': 2}, 'terrain': [0, 0, 1, 1, 1, 0, 0, 0]}]}");
    itg_error error;
    const itg_tileset *tileset = itg_tileset_latest(engine->library, "a.tileset.json", &error);
    assert_ok(tileset, error);
    assert_null(itg_tileset_tile(tileset, 12));

    const itg_tile *tile = itg_tileset_tile(tileset, 11);
    assert_rect_near(tile->source, 0, 55, 21, 16, 8);
    assert_true(tile->one_way && tile->terrain[2] == 1 && json_object_get(tile->properties, "grip"));
    assert_string_equal(tile->class_name, "ramp");

    itg_affine plain = itg_tile_placement(tileset, tile, 0), mirrored = itg_tile_placement(tileset, tile, ITG_FLIP_X);
    assert_vec3_near(itg_affine_point(&plain, tile->outlines[0].points[1]), itg_v3(1, 1, 0), 0);
    assert_vec3_near(itg_affine_point(&mirrored, tile->outlines[0].points[1]), itg_v3(0, 1, 0), 0);
    assert_rect_near(itg_tile_box(tileset, tile, ITG_FLIP_DIAGONAL), 0, 0, 0, 0.5f, 2);
    itg_engine_close(engine);
}

#define ATLAS "{'format': 1, 'image': 'a.png', 'tile_size': 8, 'columns': 2, 'count': 4, "

TEST(a_bad_tileset_is_refused_with_file_place_and_cause) {
    static const char *const cases[][2] = {
        {"{'format': 1,\n'image'", "a.json:2:7: the file ends too early"},
        {"{'format': 2}", "a.json: format: the file has format 2"},
        {"{'format': 1, 'image': 'a.png'}", "a.json: 'tile_size' is missing"},
        {"{'format': 1}", "a.json: pixels_per_metre: expected a size above 0"},
        {ATLAS "'margin': 'wide'}", "a.json: margin: expected a whole number, but found text"},
        {ATLAS "'tiles': [{'id': 1}, {'id': 1}]}", "a.json: tiles: entry 2: the id 1 is used twice"},
        {ATLAS "'tiles': [{'id': 9}]}", "a.json: tile 9: 'image' is missing"},
        {ATLAS "'tiles': [{'id': 1, 'frames': [[4, 0.1]]}]}", "a.json: tile 1: frames: frame 1 shows tile 4"},
        {ATLAS "'tiles': [{'id': 1, 'collision': [[[0, 0], [1]]]}]}", "a.json: tile 1: collision: outline 1: point 2"},
        {ATLAS "'tiles': [{'id': 1, 'terrain': [1, 0, 0, 0, 0, 0, 0, 0]}]}", "a.json: tile 1: terrain"},
    };
    itg_engine *engine = test_engine(NULL);
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        provide_text(engine, "a.json", cases[i][0]);
        assert_null(itg_tileset_latest(engine->library, "a.json", &error));
        assert_contains(error.message, cases[i][1]);
    }
    itg_engine_close(engine);
}
