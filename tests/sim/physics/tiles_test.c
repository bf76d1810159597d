#include "mover/hero.h"
#include "sim/content/tilemap.h"

/* Tile 0 is whole, 1 a slope that rises to the right, 2 one-way, and 3 a one-way plank at the top of its cell. */
static void provide_tileset(itg_engine *engine, int slope_top) {
    char text[512];
    int size =
        snprintf(text, sizeof text,
                 "{\"format\": 1, \"image\": \"t.png\", \"tile_size\": 16, \"columns\": 4, \"count\": 4, \"tiles\": ["
                 "{\"id\": 1, \"collision\": [[[0, 16], [16, %d], [16, 16]]]}, {\"id\": 2, \"one_way\": true},"
                 "{\"id\": 3, \"one_way\": true, \"collision\": [[[0, 0], [16, 0], [16, 4], [0, 4]]]}]}",
                 slope_top);
    itg_library_provide(engine->library, "t.tileset.json", text, (size_t)size);
}

static itg_node add_map(itg_engine *engine, bool solid, const char *rows) {
    provide_tileset(engine, 0);
    return test_spawn(engine, ITG_NO_NODE,
                      "{'tilemap': {'tilesets': ['t.tileset.json'], 'solid': %s, 'tiles': {'rows': %s}}}",
                      solid ? "true" : "false", rows);
}

static float surface_at(const itg_engine *engine, float x, float from_y) {
    itg_hit hit = {.point.y = NAN};
    itg_raycast(engine->world, itg_v3(x, from_y, 0), itg_v3(0, -from_y, 0), 100, ITG_ANY_SOLID, &hit);
    return hit.point.y;
}

TEST(outlines_follow_their_flips) {
    itg_engine *engine = test_engine(NULL);
    add_map(engine, true, "[[0, 0, '1 1h 1v 1hv 3d 3dh']]");
    const float tops[] = {0.2f, 0.8f, 1, 1, 1}, bottoms[] = {0, 0, 0.8f, 0.2f, 0};
    for (int x = 0; x < 5; x++) {
        assert_near(surface_at(engine, x + 0.2f, 9), tops[x], 1e-4);
        assert_near(surface_at(engine, x + 0.2f, -9), bottoms[x], 1e-4);
    }
    require(isnan(surface_at(engine, 4.8f, 9)) && isnan(surface_at(engine, 5.2f, 9)));
    assert_near(surface_at(engine, 5.8f, 9), 1, 1e-4);
    itg_engine_close(engine);
}

TEST(it_follows_painting_moving_and_a_changed_tileset) {
    itg_engine *engine = test_engine(NULL);
    itg_node map = add_map(engine, true, "[[0, 0, '0 0 0']]");
    assert_near(surface_at(engine, 1.5f, 9), 1, 1e-4);

    itg_error error;
    assert_ok(itg_tilemap_paint(engine->world, map, &(itg_cell_change){1, 4, itg_cell_of(0, 1, 0)}, 1, &error), error);
    assert_near(surface_at(engine, 1.5f, 9), 4.5, 1e-4);
    provide_tileset(engine, 8);
    itg_engine_poll(engine);
    assert_near(surface_at(engine, 1.5f, 9), 4.25, 1e-4);

    itg_set_local(engine->world, map, (itg_transform){{0, 1, 0}, itg_quat_from_axis(itg_v3(0, 0, 1), 90), {2, 2, 2}});
    assert_near(surface_at(engine, -1, 9), 7, 1e-4);
    itg_engine_close(engine);
}

HERO_TEST(a_hero_runs_over_cells_and_slopes) {
    add_map(
        engine, true,
        "[[29, 1, '. 1 0 0 1h .'], [29, 0, '1 0 0 0 0 1h'], [20, -1, '0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0']]");
    hero h = add_hero(engine, build, 21, 0);
    land(h);
    for (int tick = 1; tick <= 150; tick++) {
        run(h, 8, 1);
        assert_near(feet(h).x, 21 + 8.0 * tick / 60, MILLIMETRE);
        require(mover_of(h)->grounded);
        if (tick == 82)
            assert_near(feet(h).y, 2, MILLIMETRE);
    }
    assert_near(feet(h).y, 0, MILLIMETRE);
}

HERO_TEST(only_one_way_tiles_collide_on_a_map_that_is_not_solid) {
    add_map(engine, false, "[[0, 5, '0 0 0'], [0, 3, '3 3 3'], [0, 1, '2 2 2'], [0, 0, '2 2 2']]");
    hero h = add_hero(engine, build, 1, 9);
    const float floors[] = {4, 2, 1};
    for (int i = 0; i < ITG_COUNT(floors); i++) {
        test_step(engine, 90);
        assert_near(feet(h).y, floors[i], MILLIMETRE);
        mover_of(h)->drop_through = true;
    }
}

TEST(a_ball_rolls_over_chunk_seams_without_a_bump) {
    itg_engine *engine = test_engine(NULL);
    add_map(engine, true, "[[28, -1, '0 0 0 0 0 0 1v 0 1hv 0 0 0'], [28, -2, '0 0 0 0 0 0 0 0 0 0 0 0']]");
    itg_node ball =
        test_spawn(engine, ITG_NO_NODE,
                   "{'position': [29, 0.4], 'sphere_collider': {'radius': 0.4}, 'body': {'velocity': [12, 0]}}");
    for (int tick = 0; tick < 50; tick++) {
        test_step(engine, 1);
        assert_near(place_of(engine, ball).y, 0.4, 2 * MILLIMETRE);
    }
    require(place_of(engine, ball).x > 36);
    itg_engine_close(engine);
}

TEST(a_million_cells_need_no_memory_of_their_own) {
    enum { SIDE = 1000 };
    itg_engine *engine = test_engine(NULL);
    itg_node map = add_map(engine, true, "[[0, -1, '0']]");
    itg_cell_change *cells = itg_new_array(itg_cell_change, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = (itg_cell_change){i % SIDE, -1 - i / SIDE, itg_cell_of(0, 0, 0)};
    require(itg_tilemap_paint(engine->world, map, cells, SIDE * SIDE, NULL));
    itg_free(cells);

    hero h = add_hero(engine, BUILD_PLANE, 500, -7);
    assert_near(distance_between(engine, map, h.node), -0.875, MILLIMETRE);
    run(h, 12, 60);
    assert_vec3_near(feet(h), itg_v3(512, 0, 0), 2 * MILLIMETRE);

    itg_hit hit;
    require(itg_raycast(engine->world, itg_v3(-2000, 1400, 0), itg_v3(2, -1, 0), INFINITY, ITG_ANY_SOLID, &hit));
    assert_vec3_near(hit.point, itg_v3(800, 0, 0), 2 * MILLIMETRE);
    require(itg_memory_of(ITG_OWNER_PHYSICS).bytes < 200000);
    itg_engine_close(engine);
}
