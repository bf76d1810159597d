#include "yard.h"

/* Two crates asleep on a ledge, and one more asleep on the floor far away. */
typedef struct {
    itg_engine *engine;
    itg_world *world;
    itg_node ledge, lower, upper, apart;
} sleepers;

static sleepers fall_asleep(void) {
    sleepers s = {test_engine(NULL)};
    s.world = s.engine->world;
    put_floor(s.engine);
    s.ledge = put(s.engine, "{'position': [0, 4.5, 0], 'box_collider': {'size': [3, 1, 3]}}");
    s.lower = put_crate(s.engine, 0, 5.5);
    s.upper = put_crate(s.engine, 0, 6.5);
    s.apart = put_crate(s.engine, 20, 0.5);

    test_step(s.engine, 90);
    require(body_of(s.engine, s.lower)->sleeping && body_of(s.engine, s.upper)->sleeping);
    return s;
}

/* The stack wakes, the other crate does not, and the upper crate goes back to sleep at `height`. */
static void expect_waking(sleepers *s, double height) {
    test_step(s->engine, 1);
    require(!body_of(s->engine, s->upper)->sleeping);
    require(body_of(s->engine, s->apart)->sleeping);

    test_step(s->engine, 300);
    assert_near(position_of(s->engine, s->upper).y, height, 0.003);
    require(body_of(s->engine, s->upper)->sleeping);
    itg_engine_close(s->engine);
}

TEST(a_sleeper_does_not_stir) {
    sleepers s = fall_asleep();
    itg_transform before = itg_local(s.world, s.upper);
    test_step(s.engine, 120);
    itg_transform after = itg_local(s.world, s.upper);
    assert_memory_equal(&before, &after, sizeof before);
    assert_vec3_near(body_of(s.engine, s.upper)->velocity, itg_v3(0, 0, 0), 0);
    itg_engine_close(s.engine);
}

TEST(destroying_the_support_wakes) {
    sleepers s = fall_asleep();
    itg_destroy(s.world, s.ledge);
    expect_waking(&s, 1.5);
}

TEST(destroying_the_body_below_wakes) {
    sleepers s = fall_asleep();
    itg_destroy(s.world, s.lower);
    expect_waking(&s, 5.5);
}

TEST(disabling_the_support_wakes) {
    sleepers s = fall_asleep();
    itg_set_enabled(s.world, s.ledge, false);
    expect_waking(&s, 1.5);
}

TEST(lowering_the_support_a_little_wakes) {
    sleepers s = fall_asleep();
    itg_set_position(s.world, s.ledge, itg_v3(0, 4.49f, 0));
    expect_waking(&s, 6.49);
}

TEST(growing_the_support_wakes) {
    sleepers s = fall_asleep();
    set_fields(s.engine, s.ledge, &itg_box_collider_type, test_json("{'size': [3, 1.2, 3]}"));
    expect_waking(&s, 6.6);
}

TEST(making_the_support_a_trigger_wakes) {
    sleepers s = fall_asleep();
    set_fields(s.engine, s.ledge, &itg_box_collider_type, test_json("{'trigger': true}"));
    expect_waking(&s, 1.5);
}

TEST(ignoring_the_support_wakes) {
    sleepers s = fall_asleep();
    itg_ignore_pair(s.world, s.ledge, s.lower, true);
    expect_waking(&s, 5.5);
}

TEST(moving_a_sleeper_wakes_what_it_held) {
    sleepers s = fall_asleep();
    itg_set_position(s.world, s.lower, itg_v3(-20, 3, 0));
    expect_waking(&s, 5.5);
}

TEST(writing_a_field_wakes_the_island) {
    sleepers s = fall_asleep();
    set_fields(s.engine, s.lower, &itg_body_type, test_json("{'velocity': [0, 2, 0]}"));
    expect_waking(&s, 6.5);
}

TEST(an_impulse_wakes_the_island) {
    sleepers s = fall_asleep();
    itg_apply_impulse(s.world, s.lower, itg_v3(0.5f, 0, 0));
    expect_waking(&s, 6.5);
}

TEST(a_body_that_lands_wakes_the_island) {
    sleepers s = fall_asleep();
    put_crate(s.engine, 0, 7.51);
    expect_waking(&s, 6.5);
}

TEST(new_gravity_wakes_everything) {
    sleepers s = fall_asleep();
    itg_settings settings = *itg_world_settings(s.world);
    settings.gravity.y = 2;
    itg_world_set_settings(s.world, &settings);

    test_step(s.engine, 60);
    assert_near(position_of(s.engine, s.apart).y, 1.5, 0.02);
    itg_engine_close(s.engine);
}

TEST(a_slow_drifter_and_an_insomniac_stay_awake) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node drifter = put(engine, "{'position': [0, 9, 0], 'body': {'gravity_scale': 0, 'velocity': [0.002, 0, 0]}}");
    itg_node insomniac = put(engine, "{'position': [0, 0.5, 0], 'box_collider': {}, 'body': {'can_sleep': false}}");

    test_step(engine, 300);
    assert_near(position_of(engine, drifter).x, 0.01, 1e-5);
    require(!body_of(engine, insomniac)->sleeping);
    itg_engine_close(engine);
}
