#include "tools/editor/time/time.h"

#include "support/editor.h"

static const char runner[] = "local runner = { props = { speed = 5 } }\n"
                             "function runner:update()\n"
                             "  local mover = self.node.mover\n"
                             "  local up = mover.grounded and itg.input.pressed('jump') and 11 or mover.velocity.y\n"
                             "  if up == 11 then print('hup') end\n"
                             "  assert(self.node.position.x > -12, 'too far')\n"
                             "  mover.velocity = { self.speed * itg.input.value('move_x'), up, 0 }\n"
                             "end\n"
                             "return runner\n";

typedef struct {
    test_editor t;
    itg_id hero, ledge;
} course;

static void hold(test_editor *t, itg_key key, bool down) {
    test_send(t, (itg_device_event){ITG_KEY_EVENT, .key = key, .down = down});
}

static void play(test_editor *t, int ticks) {
    itg_app_set_paused(t->app, false);
    for (int i = 0; i < ticks; i++)
        test_frame(t);
    itg_app_set_paused(t->app, true);
    test_frame(t);
}

static itg_vec3 position_of(const course *c, itg_id id) {
    return itg_world_position(c->t.engine->world, itg_node_with_id(c->t.engine->world, id));
}

static int64_t now(const course *c) {
    return itg_editor_span(c->t.editor).now;
}

/* 90 ticks, in which the hero jumps short of the ledge. */
static course miss_a_jump(void) {
    itg_path folder = test_game();
    test_write(folder.text, "runner.lua", runner);
    course c = {test_editor_open(folder.text, false)};
    test_block(&c.t, -14, -1, 14, 1);
    c.ledge = test_block(&c.t, 6, -1, 6, 1);
    c.hero = test_add(c.t.engine, 0,
                      "{'name': 'player', 'position': [-3, 0.5], 'box_collider': {}, 'script': {'file': 'runner.lua'},"
                      "'mover': {'plane': true, 'gravity_scale': 3}}");
    hold(&c.t, ITG_KEY_RIGHT, true);
    play(&c.t, 30);
    hold(&c.t, ITG_KEY_SPACE, true);
    play(&c.t, 60);
    hold(&c.t, ITG_KEY_SPACE, false);
    hold(&c.t, ITG_KEY_RIGHT, false);
    require(position_of(&c, c.hero).y < -1);
    return c;
}

static itg_vec3 end_of_trail(const course *c) {
    const itg_trail *trail = &itg_editor_trail(c->t.editor)->trail;
    return trail->future.items[trail->recorded - 1].position;
}

static const itg_marker *marker_with(const course *c, const char *part) {
    itg_each (marker, itg_editor_markers(c->t.editor))
        if (strstr(marker->text, part))
            return marker;
    return NULL;
}

TEST(the_trail_follows_a_dragged_ledge_and_the_same_input_makes_the_jump) {
    course c = miss_a_jump();
    itg_vec3 missed = position_of(&c, c.hero);
    itg_editor_go_to(c.t.editor, 20);
    uint64_t hash = test_hash(c.t.engine->world);
    int repeats = itg_last(&c.t.engine->log.entries).repeats;
    test_frame(&c.t);
    assert_vec3_near(end_of_trail(&c), missed, 0);
    assert_int_equal(itg_editor_trail(c.t.editor)->trail.past.count, 21);
    require(test_hash(c.t.engine->world) == hash && itg_editor_span(c.t.editor).played == 90);

    test_press(&c.t, test_pixel_at(&c.t, 9, -0.5f));
    test_move(&c.t, test_pixel_at(&c.t, 5, -0.5f));
    test_frame(&c.t);
    itg_vec3 foretold = end_of_trail(&c);
    assert_near(foretold.y, 0.5, 0.05);
    test_release(&c.t);
    assert_int_equal(itg_last(&c.t.engine->log.entries).repeats, repeats);
    require(marker_with(&c, "Edited brush")->tick == 20 && !marker_with(&c, "hup"));

    test_key(&c.t, ITG_SHIFT, ITG_KEY_P);
    for (int i = 0; i < 80; i++)
        test_frame(&c.t);
    require(now(&c) == 90 && itg_app_paused(c.t.app) && marker_with(&c, "hup")->tick == 31);
    assert_vec3_near(position_of(&c, c.hero), foretold, 0);

    /* Undo leaves time alone, and the past keeps the ledge where it then was. */
    itg_editor_go_to(c.t.editor, 10);
    assert_near(position_of(&c, c.ledge).x, 6, 0);
    assert_near(test_origin(&c.t, c.ledge).x, 2, 0.01);
    test_key(&c.t, ITG_CTRL, ITG_KEY_Z);
    test_frame(&c.t);
    assert_int_equal(now(&c), 10);
    assert_vec3_near(end_of_trail(&c), missed, 0);
    test_editor_close(&c.t);
}

TEST(the_trail_follows_a_property_and_a_saved_script) {
    course c = miss_a_jump();
    itg_editor_go_to(c.t.editor, 0);
    json_t *still = json_integer(0);
    require(itg_document_set(c.t.editor->document, c.hero, "script.props.speed", still, NULL));
    json_decref(still);
    test_frame(&c.t);
    assert_near(end_of_trail(&c).x, -3, 0);

    test_write(c.t.folder.text, "runner.lua", "return { update = function() assert(itg.tick() < 40, 'late') end }");
    itg_engine_poll(c.t.engine);
    test_frame(&c.t);
    const itg_trail *trail = &itg_editor_trail(c.t.editor)->trail;
    require(trail->fails && !itg_app_error(c.t.app));
    assert_contains(trail->error.message, "late");
    test_editor_close(&c.t);
}

TEST(steps_and_scrubs_keep_the_record_and_live_input_replaces_it) {
    course c = miss_a_jump();
    uint64_t end = test_hash(c.t.engine->world);
    test_key(&c.t, ITG_SHIFT, ITG_KEY_COMMA);
    test_key(&c.t, ITG_SHIFT, ITG_KEY_F7);
    assert_int_equal(now(&c), 29);
    test_key(&c.t, 0, ITG_KEY_PERIOD);
    require(now(&c) == 30 && itg_editor_span(c.t.editor).played == 90);

    float track = c.t.editor->room.y + c.t.editor->room.height + 18;
    test_press(&c.t, itg_v2(700, track));
    require(test_hash(c.t.engine->world) == end);
    test_move(&c.t, itg_v2(0, track));
    assert_int_equal(now(&c), 0);
    test_release(&c.t);

    test_key(&c.t, 0, ITG_KEY_P);
    require(now(&c) > 0 && itg_editor_span(c.t.editor).end == now(&c));
    test_editor_close(&c.t);
}

TEST(an_error_is_marked_at_the_tick_before_it) {
    course c = miss_a_jump();
    itg_editor_go_to(c.t.editor, 5);
    hold(&c.t, ITG_KEY_LEFT, true);
    play(&c.t, 150);
    itg_editor_note_markers(c.t.editor); /* a headless app has no frame after an error */
    const itg_marker *marker = marker_with(&c, "too far");
    require(itg_app_error(c.t.app) && marker && marker->kind == ITG_ERROR_MARKER && marker->tick == now(&c));

    itg_editor_go_to(c.t.editor, marker->tick - 1);
    require(!itg_app_error(c.t.app) && position_of(&c, c.hero).x > -12);
    test_editor_close(&c.t);
}

TEST(a_route_plays_from_the_start) {
    course c = miss_a_jump();
    itg_error error;
    json_t *route = test_json("{'input': [[24, 0, 1]]}"), *endless = test_json("{'input': [[1e12, 0, 1]]}");
    require(!itg_editor_play_route(c.t.editor, endless, &error));
    assert_ok(itg_editor_play_route(c.t.editor, route, &error), error);
    for (int i = 0; i < 30; i++)
        test_frame(&c.t);
    assert_near(position_of(&c, c.hero).x, -5, 0.01);
    json_decref(route);
    json_decref(endless);
    test_editor_close(&c.t);
}
