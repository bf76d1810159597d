#include "core/base/hash.h"
#include "integral/physics.h"
#include "integral/weather.h"
#include "support/studio.h"

/* Pictures show 8 by 6 metres from the origin. */
enum { ZOOM = 20, WIDTH = 160, HEIGHT = 120 };

static uint64_t shoot(studio *s) {
    studio_shoot_area(s, itg_v2(0, 0), ZOOM, WIDTH, HEIGHT);
    return itg_hash(s->picture.pixels, 4 * (size_t)WIDTH * HEIGHT, 0);
}

/* In metres, y up. */
static itg_aabb grown_area(studio *s) {
    shoot(s);
    itg_rect area = drawn_area(s);
    return (itg_aabb){{area.x / ZOOM, (HEIGHT - area.y - area.height) / ZOOM},
                      {(area.x + area.width) / ZOOM, (HEIGHT - area.y) / ZOOM}};
}

static itg_node blow(studio *s, float speed) {
    return test_spawn(s->engine, ITG_NO_NODE, "{'wind': {'velocity': [%g, 0, 0], 'gusts': 0}}", speed);
}

static itg_node add_walker(studio *s, float x, float y, float speed) {
    return test_spawn(s->engine, ITG_NO_NODE,
                      "{'position': [%g, %g], 'sphere_collider': {'radius': 0.3},"
                      " 'mover': {'gravity_scale': 0, 'velocity': [%g, 0, 0]}}",
                      x, y, speed);
}

#define BLOCK "'position': [2, 3], 'brush': {'points': [[0, 0], [4, 0], [4, 1], [0, 1]], 'visible': false}"

TEST(grass_grows_on_top_of_a_brush_and_vines_hang_below) {
    studio s = studio_open(NULL);
    blow(&s, 0);
    itg_node block = test_spawn(s.engine, ITG_NO_NODE, "{" BLOCK ", 'grass': {'variety': 0, 'flowers': 0}}");
    itg_aabb area = grown_area(&s);
    assert_vec3_near(area.min, itg_v3(2, 3.9f, 0), 0.3);
    assert_vec3_near(area.max, itg_v3(6, 4.5f, 0), 0.3);

    itg_destroy(s.engine->world, block);
    test_spawn(s.engine, ITG_NO_NODE, "{" BLOCK ", 'vines': {'variety': 0, 'height': 2}}");
    area = grown_area(&s);
    assert_vec3_near(area.min, itg_v3(2, 0.9f, 0), 0.4);
    assert_vec3_near(area.max, itg_v3(6, 3, 0), 0.4);
    studio_close(&s);
}

TEST(a_tree_is_as_tall_as_asked_and_its_seed_decides_its_shape) {
    studio s = studio_open(NULL);
    itg_node node = test_spawn(s.engine, ITG_NO_NODE, "{'position': [4, 0.5], 'trees': {'height': 4}}");
    itg_foliage *tree = itg_get(s.engine->world, node, &itg_trees_type);
    uint64_t first = shoot(&s);
    for (tree->seed = 1; tree->seed < 5; tree->seed++) {
        assert_near(grown_area(&s).max.y, 4.5, 0.7);
        assert_int_not_equal(shoot(&s), first);
    }

    tree->seed = 0;
    assert_int_equal(shoot(&s), first);
    studio_close(&s);
}

#define VINE "{'position': [4, 5.5], 'vines': {'points': [[0, 0]], 'height': 4, 'shedding': %d}}"

TEST(foliage_leans_with_the_wind_and_is_still_without_it) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, VINE, 0);
    itg_wind *wind = itg_get(s.engine->world, blow(&s, 0), &itg_wind_type);
    uint64_t still = shoot(&s);
    test_step(s.engine, 20);
    assert_int_equal(shoot(&s), still);

    wind->velocity.x = 8;
    assert_true(grown_area(&s).max.x > 5);
    wind->velocity.x = -8;
    assert_true(grown_area(&s).min.x < 3);
    studio_close(&s);
}

TEST(a_brushed_vine_swings_the_way_it_was_pushed_and_comes_to_rest) {
    studio s = studio_open(NULL);
    blow(&s, 0);
    test_spawn(s.engine, ITG_NO_NODE, VINE, 0);
    uint64_t still = shoot(&s);

    add_walker(&s, 3.5f, 2, 3);
    test_step(s.engine, 30);
    assert_true(grown_area(&s).max.x > 4.7f);
    test_step(s.engine, 300);
    assert_int_equal(shoot(&s), still);
    studio_close(&s);
}

TEST(leaves_fall_to_the_ground_and_a_rewind_repeats_them) {
    studio s = studio_open(NULL);
    blow(&s, 0);
    test_spawn(s.engine, ITG_NO_NODE, VINE, 10);
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [4, 0], 'box_collider': {'size': [20, 1.4, 1]}}");
    add_walker(&s, 3, 2, 3);
    test_step(s.engine, 170);
    assert_near(grown_area(&s).min.y, 0.65, 0.15);
    uint64_t picture = shoot(&s), hash = test_hash(s.engine->world);

    itg_error error;
    assert_ok(itg_game_seek(s.engine->game, 5, &error), error);
    test_step(s.engine, 165);
    assert_int_equal(test_hash(s.engine->world), hash);
    assert_int_equal(shoot(&s), picture);
    studio_close(&s);
}

static const char listener[] =
    "local listener = {}\n"
    "function listener:brushed(other, touch)\n"
    "  self.node.name = ('%s %s:%.0f'):format(self.node.name, other.name:sub(1, 4), touch.value)\n"
    "end\n"
    "return listener\n";

TEST(a_touch_tells_both_sides_twice_a_second_while_it_moves) {
    studio s = studio_open(NULL);
    itg_world *world = s.engine->world;
    itg_library_provide(s.engine->library, "listener.lua", listener, strlen(listener));
    itg_node lawn =
        test_spawn(s.engine, ITG_NO_NODE, "{'name': 'lawn', 'grass': {}, 'script': {'file': 'listener.lua'}}");
    itg_node ball = test_spawn(s.engine, ITG_NO_NODE,
                               "{'name': 'ball', 'position': [-3, 0.3], 'sphere_collider': {'radius': 0.2}, 'script':"
                               " {'file': 'listener.lua'}, 'body': {'gravity_scale': 0, 'velocity': [3, 0, 0]}}");

    /* These are standing in it, above it, behind it, and on a layer apart. */
    add_walker(&s, 0, -0.22f, 0);
    add_walker(&s, -3, 1.2f, 3);
    itg_set_position(world, add_walker(&s, 0, 0, 3), itg_v3(-3, 0.3f, -5));
    itg_node far_layer = test_spawn(s.engine, ITG_NO_NODE, "{'layer': {'parallax': 0.5}}");
    require(itg_set_parent(world, add_walker(&s, -2, 0.3f, 3), far_layer, NULL));

    test_step(s.engine, 30);
    assert_string_equal(itg_node_name(world, lawn), "lawn");
    test_step(s.engine, 90);
    assert_string_equal(itg_node_name(world, lawn), "lawn ball:3 ball:3");
    assert_string_equal(itg_node_name(world, ball), "ball lawn:3 lawn:3");
    studio_close(&s);
}

TEST(ticks_grow_no_plants_and_allocate_nothing) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'grass': {'points': [[0, 0], [500, 0]]}}");
    add_walker(&s, 0, 0.3f, 4);
    test_step(s.engine, 300);

    itg_memory_use before = itg_memory_of(ITG_OWNER_WEATHER);
    test_step(s.engine, 100);
    assert_int_equal(itg_memory_of(ITG_OWNER_WEATHER).calls, before.calls);
    assert_true(before.bytes < 32768);
    studio_close(&s);
}
