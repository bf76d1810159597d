#include "core/base/hash.h"
#include "integral/weather.h"
#include "support/studio.h"

/* Pictures show 8 by 6 metres from the origin. */
enum { ZOOM = 20, WIDTH = 160, HEIGHT = 120 };

static uint64_t shoot(studio *s) {
    studio_shoot_area(s, itg_v2(0, 0), ZOOM, WIDTH, HEIGHT);
    return itg_hash(s->picture.pixels, 4 * (size_t)WIDTH * HEIGHT, 0);
}

/* In metres, y up. */
static itg_rect shown_area(studio *s) {
    shoot(s);
    itg_rect area = drawn_area(s);
    return (itg_rect){area.x / ZOOM, (HEIGHT - area.y - area.height) / ZOOM, area.width / ZOOM, area.height / ZOOM};
}

static itg_vec3 middle(studio *s) {
    itg_rect area = shown_area(s);
    return itg_v3(area.x + area.width / 2, area.y + area.height / 2, 0);
}

/* Its particles are all alike: red squares of four pixels a side. */
static itg_node add_emitter(studio *s, float x, float y, const char *fields) {
    provide_image(s->engine, "red.png", "R");
    return test_spawn(s->engine, ITG_NO_NODE,
                      "{'position': [%g, %g], 'particles': {'image': 'red.png', 'size': 0.2, 'end_size': 0.2,"
                      " 'end_color': [1, 1, 1], 'spread': 0, 'variety': 0, %s}}",
                      x, y, fields);
}

static int particles_shown(studio *s) {
    shoot(s);
    return count_of_letter(s, 'R') / 16;
}

#define ONE "'rate': 0, 'burst': 1, 'life': 4, "

TEST(a_flow_is_whole_from_the_start_and_drains_when_it_stops) {
    studio s = studio_open(NULL);
    itg_node node = add_emitter(&s, 1, 1, "'rate': 5, 'life': 2.1, 'velocity': [3, 0, 0]");
    assert_int_equal(particles_shown(&s), 10);
    test_step(s.engine, 609);
    assert_int_equal(particles_shown(&s), 10);

    ((itg_particles *)itg_get(s.engine->world, node, &itg_particles_type))->emitting = false;
    test_step(s.engine, 60);
    assert_int_equal(particles_shown(&s), 5);
    test_step(s.engine, 70);
    assert_int_equal(particles_shown(&s), 0);

    add_emitter(&s, 1, 1, "'rate': 5, 'life': 2.1, 'velocity': [3, 0, 0], 'prewarm': false");
    test_step(s.engine, 30);
    assert_int_equal(particles_shown(&s), 3);
    studio_close(&s);
}

TEST(bursts_come_at_the_start_at_intervals_and_when_asked) {
    studio s = studio_open(NULL);
    itg_node node = add_emitter(&s, 1, 1, ONE "'burst_every': 0.5, 'velocity': [2, 0, 0]");
    test_step(s.engine, 75);
    assert_int_equal(particles_shown(&s), 3);

    itg_emit(s.engine->world, node, 1);
    test_step(s.engine, 9);
    assert_int_equal(particles_shown(&s), 4);
    studio_close(&s);
}

TEST(gravity_drag_and_wind_move_a_particle) {
    static const struct {
        const char *fields;
        itg_vec3 after_a_second;
    } cases[] = {
        {ONE "'velocity': [3, 4, 0], 'gravity_scale': 0.5", {4, 1 + 4 - 9.81f / 4}},
        {ONE "'velocity': [4, 0, 0], 'drag': 2", {1 + 2 * (1 - 0.1353f), 1}},
        {ONE "'velocity': [0, 0, 0], 'wind': 0.5", {1, 1 + 3 * (1 - 0.918f / 2.5f)}},
    };
    studio s = studio_open(NULL);
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        test_spawn(s.engine, ITG_NO_NODE, "{'wind': {'velocity': [0, 6, 0], 'gusts': 0}}");
        add_emitter(&s, 1, 1, cases[i].fields);
        test_step(s.engine, 60);
        assert_vec3_near(middle(&s), cases[i].after_a_second, 0.06);
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(a_particle_passes_bounces_sticks_or_vanishes) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [4, 1], 'box_collider': {'size': [20, 2, 1]}}");
    itg_node node = add_emitter(&s, 4, 5, ONE "'velocity': [0, -2, 0], 'restitution': 0.5");
    itg_particles *emitter = itg_get(s.engine->world, node, &itg_particles_type);
    test_step(s.engine, 120);

    assert_near(middle(&s).y, 1, 0.06);
    emitter->collision = ITG_BOUNCE;
    assert_near(middle(&s).y, 2.5, 0.06);
    emitter->collision = ITG_STICK;
    assert_near(middle(&s).y, 2, 0.06);
    emitter->collision = ITG_VANISH;
    assert_int_equal(particles_shown(&s), 0);
    studio_close(&s);
}

TEST(particles_fill_their_area_and_change_over_their_life) {
    studio s = studio_open(NULL);
    add_emitter(&s, 4, 3, "'rate': 500, 'velocity': 0, 'area': [6, 4, 0], 'shape': 'ring'");
    assert_rect_near(shown_area(&s), 0.1, 0.9f, 0.9f, 6.2f, 4.2f);
    assert_int_equal(letter_at(&s, WIDTH / 2, HEIGHT / 2), '.');

    studio_clear(&s);
    itg_particles *emitter = itg_get(s.engine->world, add_emitter(&s, 4, 3, ONE "'velocity': 0"), &itg_particles_type);
    emitter->end_size = 4.2f;
    emitter->end_color.r = 0;
    test_step(s.engine, 60);
    assert_near(shown_area(&s).width, 1.2, 0.06);
    assert_pixel(&s, WIDTH / 2, HEIGHT / 2, 191, 0, 0, 255);
    studio_close(&s);
}

TEST(a_moving_emitter_leaves_a_trail_that_a_rewind_repeats) {
    studio s = studio_open(NULL);
    itg_node node = add_emitter(&s, 1, 1, "'rate': 60, 'life': 1, 'velocity': 0");
    itg_node carrier = test_spawn(s.engine, ITG_NO_NODE, "{'body': {'kinematic': true, 'velocity': [3, 0, 0]}}");
    itg_error error;
    assert_ok(itg_set_parent(s.engine->world, node, carrier, &error), error);
    test_step(s.engine, 100);

    uint64_t hash = test_hash(s.engine->world), picture = shoot(&s);
    assert_rect_near(shown_area(&s), 0.11, 3, 0.9f, 3.1f, 0.2f);
    assert_int_equal(test_hash(s.engine->world), hash);

    assert_ok(itg_game_seek(s.engine->game, 10, &error), error);
    test_step(s.engine, 90);
    assert_int_equal(test_hash(s.engine->world), hash);
    assert_int_equal(shoot(&s), picture);

    ((itg_particles *)itg_get(s.engine->world, node, &itg_particles_type))->attached = true;
    assert_rect_near(shown_area(&s), 0.06, 5.9f, 0.9f, 0.2f, 0.2f);
    studio_close(&s);
}

TEST(only_glowing_particles_show_in_the_dark) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'environment': {'ambient': [0, 0, 0], 'auto_exposure': false}}");
    itg_particles *emitter = itg_get(s.engine->world, add_emitter(&s, 4, 3, "'velocity': 0"), &itg_particles_type);
    shoot(&s);
    assert_true(itg_image_at(&s.picture, WIDTH / 2, HEIGHT / 2)[0] < 5);

    emitter->glow = 1;
    shoot(&s);
    assert_true(itg_image_at(&s.picture, WIDTH / 2, HEIGHT / 2)[0] > 200);
    studio_close(&s);
}
