/* The panels that watch the game, and must not change it. */
#include "support/editor.h"
#include "tools/editor/drawer/drawer.h"

static test_editor open_busy_game(void) {
    test_editor t = test_editor_open(NULL, true);
    test_write(t.folder.text, "scripts/busy.lua",
               "local busy = {}\n"
               "function busy:start() self.seen = { list = { 1, 2 }, at = itg.vec(1, 2, 3) } itg.state.n = 0 end\n"
               "function busy:update() itg.state.n = itg.state.n + math.random(9) end\n"
               "return busy\n");
    test_spawn(t.engine, ITG_NO_NODE, "{'script': {'file': 'scripts/busy.lua'}}");
    itg_app_set_paused(t.app, false);
    return t;
}

static bool has_reading(const itg_measurements *readings, const char *name) {
    itg_each (reading, readings)
        if (strcmp(reading->name, name) == 0)
            return reading->amount >= 0;
    return false;
}

TEST(the_profiler_lists_phases_systems_scripts_and_memory_only_while_it_shows) {
    test_editor t = open_busy_game();
    const itg_profile *profile = itg_editor_profile(t.editor);
    test_frame(&t);
    itg_profiler_panel.update(t.editor, 1);
    assert_int_equal(profile->tick.count + profile->memory.count, 0);

    test_key(&t, ITG_CTRL, ITG_KEY_6);
    test_frame(&t);
    itg_profiler_panel.update(t.editor, 1);
    test_frame(&t);
    assert_true(has_reading(&profile->tick, "updates") && has_reading(&profile->tick, "physics"));
    assert_true(has_reading(&profile->scripts, "scripts/busy.lua"));
    assert_true(has_reading(&profile->memory, "script") && has_reading(&profile->frame, "drawing"));
    test_editor_close(&t);
}

static uint64_t hash_after_watching(const itg_drawer_panel *panel) {
    test_editor t = open_busy_game();
    itg_editor_show_panel(t.editor, panel);
    test_frame(&t);
    test_click(&t, itg_v2(100, 546));
    test_click(&t, itg_v2(320, 522));
    uint64_t hash = test_hash(t.engine->world);
    test_editor_close(&t);
    return hash;
}

TEST(watching_changes_no_hash) {
    uint64_t unwatched = hash_after_watching(&itg_log_panel);
    assert_int_equal(hash_after_watching(&itg_profiler_panel), unwatched);
    assert_int_equal(hash_after_watching(&itg_state_panel), unwatched);
}
