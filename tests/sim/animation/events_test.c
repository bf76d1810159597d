#include "runtime/api/standard.h"
#include "support/animation.h"

typedef struct {
    int32_t first, middle, last, finished;
} tally;

static void count(itg_world *world, itg_node node, const itg_event *event, itg_blob method);
static const itg_component_type tally_type = {.name = "tally", .doc = "", .size = sizeof(tally), .event = count};

static void count(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    (void)method;
    tally *heard = itg_get(world, node, &tally_type);
    heard->first += event->name == itg_name("first");
    heard->middle += event->name == itg_name("middle");
    heard->last += event->name == itg_name("last");
    heard->finished += event->name == itg_name("clip_finished");
}

/* What is heard of a clip of one second, played for `seconds` of its own time. */
static tally listen_to(const char *loop, float speed, float seconds) {
    itg_registry *registry = itg_standard_registry();
    assert_true(itg_register(registry, &tally_type, NULL));
    itg_engine *engine = itg_engine_open((itg_engine_def){.registry = registry}, NULL);
    char body[256];
    snprintf(body, sizeof body,
             "'loop': '%s', 'events': [{'time': 1, 'name': 'last'}, {'time': 0, 'name': 'first'}, "
             "{'time': 0.5, 'name': 'middle'}]",
             loop);
    test_clip(engine, "a", body);
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'tally': {}, 'animator': {'clip': 'a.clip.json', 'speed': %g}}",
                               (double)speed);
    test_step(engine, (int)roundf(seconds * 60 / fabsf(speed)));
    tally heard = *(tally *)itg_get(engine->world, node, &tally_type);
    itg_engine_close(engine);
    return heard;
}

static void expect(tally heard, tally expected, const char *loop, float speed) {
    if (memcmp(&heard, &expected, sizeof heard) != 0)
        test_fail("%s at %g: heard %d, %d, %d and %d", loop, (double)speed, heard.first, heard.middle, heard.last,
                  heard.finished);
}

TEST(each_event_fires_once_a_pass_at_any_speed_and_either_way) {
    const float speeds[] = {0.5f, 1, 3, 15, 25, 75, 375};
    for (int i = 0; i < ITG_COUNT(speeds); i++) {
        float speed = speeds[i];
        expect(listen_to("once", speed, 6.25f), (tally){1, 1, 1, 1}, "once", speed);
        expect(listen_to("once", -speed, 6.25f), (tally){1, 1, 1, 1}, "once", -speed);
        expect(listen_to("repeat", speed, 6.25f), (tally){7, 6, 6}, "repeat", speed);
        expect(listen_to("repeat", -speed, 6.25f), (tally){6, 6, 7}, "repeat", -speed);
        expect(listen_to("ping_pong", speed, 6.25f), (tally){4, 6, 3}, "ping_pong", speed);
        expect(listen_to("ping_pong", -speed, 6.25f), (tally){3, 6, 4}, "ping_pong", -speed);
    }
}

TEST(an_event_that_falls_on_a_tick_fires_in_that_tick) {
    expect(listen_to("once", 1, 29 / 60.0f), (tally){1}, "once", 1);
    expect(listen_to("once", 1, 0.5f), (tally){1, 1}, "once", 1);
    expect(listen_to("once", 1, 1), (tally){1, 1, 1, 1}, "once", 1);
}
