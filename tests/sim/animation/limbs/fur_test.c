#include "core/base/hash.h"
#include "integral/limbs.h"
#include "integral/weather.h"
#include "support/studio.h"

/* Pictures show 8 by 6 metres from the origin. */
enum { ZOOM = 20, WIDTH = 160, HEIGHT = 120 };

#define FUR "'fur': {'length': 0.5, 'width': 0.12, 'variety': 0}"
#define SQUARE "'brush': {'points': [[-1, -1], [1, -1], [1, 1], [-1, 1]], 'visible': false}"

static uint64_t shoot(studio *s) {
    studio_shoot_area(s, itg_v2(0, 0), ZOOM, WIDTH, HEIGHT);
    return itg_hash(s->picture.pixels, 4 * (size_t)WIDTH * HEIGHT, 0);
}

/* In metres, y up. */
static itg_aabb furry_area(studio *s) {
    shoot(s);
    itg_rect area = drawn_area(s);
    return (itg_aabb){{area.x / ZOOM, (HEIGHT - area.y - area.height) / ZOOM},
                      {(area.x + area.width) / ZOOM, (HEIGHT - area.y) / ZOOM}};
}

static itg_wind *still_air(studio *s) {
    itg_node air = test_spawn(s->engine, ITG_NO_NODE, "{'wind': {'velocity': [0, 0, 0], 'gusts': 0}}");
    return itg_get(s->engine->world, air, &itg_wind_type);
}

TEST(it_stands_out_from_a_brush_and_from_a_model) {
    static const char *const shapes[] = {SQUARE, "'model': {'size': [2, 2, 2], 'visible': false}"};
    for (int i = 0; i < 2; i++) {
        studio s = studio_open(NULL);
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [4, 3], %s, " FUR "}", shapes[i]);
        itg_aabb area = furry_area(&s);
        assert_vec3_near(area.min, itg_v3(2.5f, 1.5f, 0), 0.15);
        assert_vec3_near(area.max, itg_v3(5.5f, 4.5f, 0), 0.15);
        studio_close(&s);
    }
}

TEST(it_follows_the_skin_and_lies_down_in_the_wind) {
    studio s = studio_open(NULL);
    itg_wind *wind = still_air(&s);
    itg_node actor = test_spawn(s.engine, ITG_NO_NODE, "{'position': [2, 3]}");
    itg_node bone = test_spawn(s.engine, actor, "{'name': 'bone'}");
    test_spawn(s.engine, actor, "{" SQUARE ", " FUR ", 'skin': {'bones': ['bone']}}");
    test_step(s.engine, 1);
    itg_set_position(s.engine->world, bone, itg_v3(3, 1, 0));
    assert_vec3_near(furry_area(&s).min, itg_v3(3.5f, 2.5f, 0), 0.15);

    wind->velocity = itg_v3(20, 0, 0);
    test_step(s.engine, 60);
    require(furry_area(&s).min.x > 3.8f);
    studio_close(&s);
}

TEST(a_hit_sheds_strands_that_fade) {
    studio s = studio_open(NULL);
    still_air(&s);
    itg_node node = test_spawn(s.engine, ITG_NO_NODE, "{'position': [2, 3], " SQUARE ", " FUR "}");
    test_step(s.engine, 1);
    uint64_t smooth = shoot(&s);

    itg_ruffle(s.engine->world, node, itg_v3(3, 3, 0), itg_v3(8, 0, 0));
    test_step(s.engine, 25);
    require(furry_area(&s).max.x > 4.5f);
    test_step(s.engine, 90);
    assert_int_equal(shoot(&s), smooth);
    studio_close(&s);
}

TEST(a_body_that_lands_on_it_is_a_hit) {
    studio s = studio_open(NULL);
    itg_node node = test_spawn(s.engine, ITG_NO_NODE, "{" SQUARE ", " FUR "}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [0.5, 2], 'sphere_collider': {'radius': 0.2}, 'body': {}}");
    test_step(s.engine, 40);
    const itg_fur *fur = itg_get(s.engine->world, node, &itg_fur_type);
    assert_vec3_near(fur->hits[0].point, itg_v3(0.5f, 1, 0), 0.1);
    studio_close(&s);
}
