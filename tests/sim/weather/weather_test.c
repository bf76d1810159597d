#include "core/base/hash.h"
#include "integral/weather.h"
#include "sim/places/room.h"
#include "support/studio.h"

/* Pictures show 16 by 12 metres from the origin. */
enum { ZOOM = 10, WIDTH = 160, HEIGHT = 120 };

static void shoot(studio *s) {
    studio_shoot_area(s, itg_v2(0, 0), ZOOM, WIDTH, HEIGHT);
}

/* The sum of one channel over a rectangle in metres, through several pictures. */
static int seen_in(studio *s, itg_rect area, int channel) {
    int sum = 0;
    for (int picture = 0; picture < 4; picture++) {
        test_step(s->engine, 7);
        shoot(s);
        for (int y = (int)(area.y * ZOOM); y < (int)((area.y + area.height) * ZOOM); y++)
            for (int x = (int)(area.x * ZOOM); x < (int)((area.x + area.width) * ZOOM); x++)
                sum += itg_image_at(&s->picture, x, HEIGHT - 1 - y)[channel];
    }
    return sum;
}

static int fall_in(studio *s, float x, float y, float width, float height) {
    return seen_in(s, (itg_rect){x, y, width, height}, 3);
}

static itg_node let_fall(studio *s, const char *kind, float wind) {
    return test_spawn(s->engine, ITG_NO_NODE,
                      "{'weather': {'kind': '%s', 'amount': 1}, 'wind': {'velocity': [%g, 0, 0], 'gusts': 0}}", kind,
                      wind);
}

static itg_node add_roof(studio *s) {
    return test_spawn(s->engine, ITG_NO_NODE, "{'position': [8, 8], 'box_collider': {'size': [8, 0.5, 1]}}");
}

static uint64_t picture_hash(const studio *s) {
    return itg_hash(s->picture.pixels, 4 * (size_t)WIDTH * HEIGHT, 0);
}

TEST(a_roof_keeps_rain_and_snow_off_until_it_goes) {
    studio s = studio_open(NULL);
    for (int i = 0; i < 2; i++) {
        let_fall(&s, i ? "snow" : "rain", 0);
        itg_node roof = add_roof(&s);
        assert_int_equal(fall_in(&s, 4.6f, 0, 6.8f, 7.7f), 0);
        assert_true(fall_in(&s, 4.6f, 9, 6.8f, 3) > 1000);
        assert_true(fall_in(&s, 0, 0, 3, 7) > 1000);

        itg_destroy(s.engine->world, roof);
        assert_true(fall_in(&s, 4.6f, 0, 6.8f, 7.7f) > 1000);
        studio_clear(&s);
    }
    studio_close(&s);
}

/* How alike the picture is to itself moved three pixels down and some across. */
static int likeness(const studio *s, int across) {
    int sum = 0;
    for (int y = 0; y < HEIGHT - 3; y++)
        for (int x = 3; x < WIDTH - 3; x++)
            sum += itg_image_at(&s->picture, x, y)[3] * itg_image_at(&s->picture, x + across, y + 3)[3];
    return sum;
}

TEST(rain_leans_with_the_wind_and_blows_in_under_a_roof) {
    studio s = studio_open(NULL);
    for (int way = -1; way <= 1; way += 2) {
        let_fall(&s, "rain", 14.0f * (float)way);
        add_roof(&s);
        assert_int_equal(fall_in(&s, 7.5f + 4 * (float)way, 3.5f, 1, 1), 0);
        assert_true(fall_in(&s, 7 - 3 * (float)way, 1, 2, 3) > 200);
        assert_true(likeness(&s, 3 * way) > 1.5 * likeness(&s, -3 * way));
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(rain_splashes_where_it_lands) {
    studio s = studio_open(NULL);
    itg_weather *rain = itg_get(s.engine->world, let_fall(&s, "rain", 0), &itg_weather_type);
    add_roof(&s);
    int with = fall_in(&s, 4, 8.2f, 8, 0.4f);
    rain->splashes = false;
    assert_true(with > 1.3 * fall_in(&s, 4, 8.2f, 8, 0.4f));
    studio_close(&s);
}

TEST(nothing_enters_an_interior_though_it_has_no_walls) {
    studio s = studio_open(NULL);
    for (int i = 0; i < 2; i++) {
        let_fall(&s, i ? "snow" : "rain", i ? 1 : 8);
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [8, 5], 'room': {'size': [8, 6, 0], 'interior': true}}");
        assert_int_equal(fall_in(&s, 4, 2, 8, 6), 0);
        assert_true(fall_in(&s, 4, 9, 8, 3) > 1000);
        assert_true(itg_wind_at(s.engine->world, itg_v3(8, 9, 0)).x > 0);
        assert_true(itg_wind_at(s.engine->world, itg_v3(8, 5, 0)).x == 0);
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(rain_falls_in_front_of_a_house_until_a_player_is_inside) {
    studio s = studio_open(NULL);
    itg_world *world = s.engine->world;
    let_fall(&s, "rain", 0);
    itg_node house =
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [8, 5], 'room': {'size': [8, 6, 0], 'interior': true}}");
    itg_link front = itg_link_to(world, itg_spawn(world, house, "front"));
    ((itg_room *)itg_get(world, house, &itg_room_type))->exterior_look = front;
    assert_true(fall_in(&s, 4, 2, 8, 6) > 500);

    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'player', 'position': [8, 5]}");
    test_step(s.engine, 40);
    assert_int_equal(fall_in(&s, 4, 2, 8, 6), 0);
    studio_close(&s);
}

TEST(a_room_replaces_the_levels_weather_for_the_rooms_inside_it_too) {
    studio s = studio_open(NULL);
    let_fall(&s, "rain", 0);
    itg_node valley = test_spawn(s.engine, ITG_NO_NODE,
                                 "{'position': [100, 0], 'room': {}, 'weather': {'kind': 'snow', 'color': [0, 1, 0]}}");
    test_spawn(s.engine, valley, "{'room': {'size': [4, 4, 0]}}");
    itg_node player = test_spawn(s.engine, ITG_NO_NODE, "{'name': 'player'}");
    assert_true(seen_in(&s, (itg_rect){0, 0, 16, 12}, 0) > 0);

    itg_set_position(s.engine->world, player, itg_v3(100, 0, 0));
    test_step(s.engine, 40);
    assert_int_equal(seen_in(&s, (itg_rect){0, 0, 16, 12}, 0), 0);
    assert_true(seen_in(&s, (itg_rect){0, 0, 16, 12}, 1) > 0);
    studio_close(&s);
}

TEST(rain_is_brighter_by_a_lamp) {
    studio s = studio_open(NULL);
    let_fall(&s, "rain", 0);
    test_spawn(s.engine, ITG_NO_NODE, "{'environment': {'ambient': [0.1, 0.1, 0.1], 'auto_exposure': false}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [4, 6], 'light': {'radius': 5, 'intensity': 2}}");
    assert_true(seen_in(&s, (itg_rect){2, 4, 4, 4}, 0) > 2 * seen_in(&s, (itg_rect){11, 4, 4, 4}, 0));
    studio_close(&s);
}

TEST(rain_falls_all_round_a_perspective_view_that_is_in_the_open) {
    studio s = studio_open(NULL);
    let_fall(&s, "rain", 0);
    test_spawn(s.engine, ITG_NO_NODE,
               "{'position': [40, 3, -70], 'rotation': [0, 0.6, 0, 0.8], 'camera': {'fov': 60}}");
    studio_shoot(&s, WIDTH, HEIGHT);
    assert_true(count_of_letter(&s, '?') > 1000);

    test_spawn(s.engine, ITG_NO_NODE, "{'position': [40, 30, -70], 'box_collider': {'size': [70, 1, 70]}}");
    studio_shoot(&s, WIDTH, HEIGHT);
    assert_int_equal(count_of_letter(&s, '.'), WIDTH * HEIGHT);
    studio_close(&s);
}

TEST(the_wildest_wind_and_the_widest_view_draw_a_bounded_number_of_flakes) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE,
               "{'weather': {'kind': 'snow'}, 'wind': {'velocity': [100, 100, 100], 'gusts': 4}}");
    for (int i = 0; i < 2; i++) {
        studio_shoot_area(&s, itg_v2(0, 0), i ? 0.01f : ZOOM, WIDTH, HEIGHT);
        assert_in_range(itg_renderer_statistics(s.renderer).triangles, 100, 60000);
    }
    studio_close(&s);
}

TEST(drawing_changes_no_hash_and_a_rewind_shows_the_same_drops) {
    studio s = studio_open(NULL);
    let_fall(&s, "rain", 3);
    add_roof(&s);
    test_step(s.engine, 20);
    uint64_t hash = test_hash(s.engine->world);
    shoot(&s);
    uint64_t picture = picture_hash(&s);
    assert_int_equal(test_hash(s.engine->world), hash);

    test_step(s.engine, 30);
    shoot(&s);
    assert_int_not_equal(picture_hash(&s), picture);

    itg_error error;
    assert_ok(itg_game_seek(s.engine->game, 20, &error), error);
    shoot(&s);
    assert_int_equal(picture_hash(&s), picture);
    studio_close(&s);
}
