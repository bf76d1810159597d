#include "sim/content/camera.h"
#include "support/engine.h"

typedef struct {
    itg_engine *engine;
    itg_node hero, camera;
} chase;

static chase start_chase(const char *fields) {
    chase c = {test_engine(NULL)};
    c.hero = test_spawn(c.engine, ITG_NO_NODE, "{'position': [10, 5]}");
    c.camera = test_spawn(c.engine, ITG_NO_NODE, "{'position': [0, 0, 7], 'camera': {%s}}", fields);
    itg_camera *camera = itg_get(c.engine->world, c.camera, &itg_camera_type);
    camera->target = itg_link_to(c.engine->world, c.hero);
    test_step(c.engine, 1);
    return c;
}

/* Returns where the camera then is. */
static itg_vec3 move_hero(const chase *c, float x, float y, int ticks) {
    itg_set_position(c->engine->world, c->hero, itg_v3(x, y, 0));
    test_step(c->engine, ticks);
    return itg_world_position(c->engine->world, c->camera);
}

TEST(the_target_moves_freely_in_the_dead_zone_and_pushes_its_edges) {
    chase c = start_chase("'dead_zone': [4, 2], 'offset': [0, 1]");
    assert_vec3_near(move_hero(&c, 11.9f, 4.1f, 1), itg_v3(10, 6, 7), 0);
    assert_vec3_near(move_hero(&c, 15, 2, 1), itg_v3(13, 4, 7), 0);
    assert_vec3_near(move_hero(&c, 11, 4, 1), itg_v3(13, 4, 7), 0);
    itg_engine_close(c.engine);
}

TEST(it_gains_on_a_target_up_to_its_look_ahead_and_holds_that_at_rest) {
    chase c = start_chase("'look_ahead': [3, 0]");
    assert_vec3_near(move_hero(&c, 11, 6, 1), itg_v3(12, 6, 7), 0);
    assert_vec3_near(move_hero(&c, 20, 6, 30), itg_v3(23, 6, 7), 0);
    assert_vec3_near(move_hero(&c, 10, 6, 1), itg_v3(7, 6, 7), 0);
    itg_engine_close(c.engine);
}

TEST(smoothing_never_loses_a_target_that_falls_or_runs) {
    for (int side = 0; side < 4; side++) {
        chase c = start_chase("'smoothing': 1, 'height': 12, 'offset': [0, 2]");
        itg_vec2 way = itg_direction(90.0 * side);
        for (int tick = 1; tick < 200; tick++) {
            itg_vec3 hero = {10 + 0.5f * (float)tick * way.x, 5 + 0.5f * (float)tick * way.y, 0};
            itg_vec3 camera = move_hero(&c, hero.x, hero.y, 1);
            assert_near(camera.x, hero.x, 6);
            assert_near(camera.y, hero.y, 3.6);
        }
        itg_engine_close(c.engine);
    }
}

TEST(smoothing_cuts_to_a_new_target_and_then_closes_the_gap_exponentially) {
    chase c = start_chase("'smoothing': 0.5");
    assert_vec3_near(itg_camera_view(c.engine->world, c.camera, itg_v2(4, 3), 0).position, itg_v3(10, 5, 7), 0);
    assert_near(move_hero(&c, 20, 5, 30).x, 20 - 10 * exp(-1), 1e-4);

    itg_destroy(c.engine->world, c.hero);
    assert_near(move_hero(&c, 0, 0, 30).x, 20 - 10 * exp(-1), 1e-4);
    itg_engine_close(c.engine);
}

TEST(limits_hold_for_the_settings_window_and_again_for_the_real_frame) {
    chase c = start_chase("'height': 9, 'limits': [0, 0, 40, 20]");
    itg_vec2 window = itg_world_settings(c.engine->world)->window;
    assert_vec3_near(move_hero(&c, -5, 30, 1), itg_v3(4.5f * window.x / window.y, 15.5f, 7), 1e-5);

    assert_near(itg_camera_view(c.engine->world, c.camera, itg_v2(300, 100), 1).position.x, 13.5, 1e-5);
    assert_near(itg_camera_view(c.engine->world, c.camera, itg_v2(900, 100), 1).position.x, 20, 1e-5);
    itg_engine_close(c.engine);
}

TEST(a_pixel_perfect_view_magnifies_by_a_whole_number_and_lies_on_whole_pixels) {
    chase c = start_chase("'height': 10, 'pixel_perfect': true, 'pixels_per_metre': 16");
    move_hero(&c, 3.14159f, -2.71828f, 1);
    itg_view view = itg_camera_view(c.engine->world, c.camera, itg_v2(1281, 719), 1);
    assert_near(itg_view_zoom(&view), 4 * 16, 1e-4);

    itg_vec2 pixel;
    require(itg_view_project(&view, itg_v3(1, -1, 0), &pixel));
    assert_near(pixel.x, roundf(pixel.x), 1e-3);
    assert_near(pixel.y, roundf(pixel.y), 1e-3);
    assert_vec3_near(view.position, itg_v3(3.14159f, -2.71828f, 7), 1.0 / 64);
    itg_engine_close(c.engine);
}

TEST(the_camera_enabled_last_is_active_and_hides_those_that_it_covers) {
    itg_engine *engine = test_engine(NULL);
    itg_world *world = engine->world;
    assert_int_equal(itg_active_camera(world).slot, 0);
    assert_near(itg_camera_screen_view(world, ITG_NO_NODE).height, ITG_DEFAULT_VIEW_HEIGHT, 0);

    itg_node rig = test_spawn(engine, ITG_NO_NODE, "{}"), first = test_spawn(engine, rig, "{'camera': {}}");
    itg_node second = test_spawn(engine, ITG_NO_NODE, "{'camera': {}}"), showing[ITG_MAX_VIEWS];
    assert_true(itg_same_node(itg_active_camera(world), second));
    itg_set_enabled(world, rig, false);
    itg_set_enabled(world, rig, true);
    assert_true(itg_same_node(itg_active_camera(world), first));

    itg_node inset = test_spawn(engine, ITG_NO_NODE, "{'camera': {'viewport': [0, 0, 0.25, 0.25]}}");
    itg_set_enabled(world, first, false);
    assert_int_equal(itg_showing_cameras(world, showing), 2);
    assert_true(itg_same_node(showing[0], second) && itg_same_node(showing[1], inset));
    itg_engine_close(engine);
}
