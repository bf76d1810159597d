#include "tools/editor/time/time.h"

static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4};

itg_time_span itg_editor_span(const itg_editor *editor) {
    const itg_game *game = editor->engine->game;
    int64_t played = itg_game_last_tick(game), end = itg_game_input_end(game);
    return (itg_time_span){itg_game_first_tick(game), itg_game_now(game), played, end > played ? end : played};
}

static bool run_unheard(itg_editor *editor, int64_t until, itg_error *error) {
    itg_outbox *outbox = itg_world_outbox(editor->world);
    int messages = outbox->count;
    bool ok = true;
    while (ok && itg_game_now(editor->engine->game) < until) {
        ok = itg_game_tick(editor->engine->game, NULL, error);
        outbox->count = messages;
        itg_editor_note_markers(editor);
    }
    return ok;
}

void itg_editor_go_to(itg_editor *editor, int64_t tick) {
    itg_editor_note_markers(editor);
    itg_app_follow_recording(editor->app, false);
    itg_app_set_paused(editor->app, false); /* which lets go of an error */
    itg_app_set_paused(editor->app, true);

    itg_error error;
    itg_time_span span = itg_editor_span(editor);
    tick = tick < span.first ? span.first : tick > span.end ? span.end : tick;
    bool ok = itg_game_seek(editor->engine->game, tick < span.played ? tick : span.played, &error);
    itg_editor_note_markers(editor);
    itg_editor_check(editor, ok && run_unheard(editor, tick, &error), &error);
    itg_editor_refresh(editor);
}

void itg_editor_step(itg_editor *editor) {
    itg_time_span span = itg_editor_span(editor);
    if (span.now < span.end)
        itg_editor_go_to(editor, span.now + 1);
    else
        itg_app_step(editor->app);
}

void itg_editor_replay(itg_editor *editor) {
    itg_app_set_paused(editor->app, false);
    itg_app_follow_recording(editor->app, true);
}

/* ---- Commands ---- */

static bool has_past(const itg_editor *editor) {
    return itg_editor_span(editor).now > itg_editor_span(editor).first;
}

static bool has_future(const itg_editor *editor) {
    return itg_editor_span(editor).now < itg_editor_span(editor).end;
}

static void step_back(itg_editor *editor, int unused) {
    (void)unused;
    itg_editor_go_to(editor, itg_editor_span(editor).now - 1);
}

static void skip(itg_editor *editor, int seconds) {
    itg_editor_go_to(editor,
                     itg_editor_span(editor).now + (int64_t)seconds * itg_world_settings(editor->world)->tick_rate);
}

static void go_to_end(itg_editor *editor, int latest) {
    itg_editor_go_to(editor, latest ? INT64_MAX : 0);
}

static void go_to_marker(itg_editor *editor, int way) {
    int64_t now = itg_editor_span(editor).now, nearest = way > 0 ? INT64_MAX : 0;
    itg_each (marker, itg_editor_markers(editor))
        if (way > 0 ? marker->tick > now && marker->tick < nearest : marker->tick < now)
            nearest = marker->tick;
    itg_editor_go_to(editor, nearest);
}

static bool is_replaying(const itg_editor *editor, int unused) {
    (void)unused;
    return itg_app_following_recording(editor->app) && !itg_app_paused(editor->app);
}

static void toggle_replay(itg_editor *editor, int unused) {
    if (is_replaying(editor, unused))
        itg_editor_go_to(editor, itg_editor_span(editor).now);
    else
        itg_editor_replay(editor);
}

static void set_speed(itg_editor *editor, int index) {
    itg_app_set_speed(editor->app, speeds[index]);
}

static bool has_speed(const itg_editor *editor, int index) {
    return itg_app_speed(editor->app) == speeds[index];
}

static bool is_slow(const itg_editor *editor, int unused) {
    (void)unused;
    return itg_app_speed(editor->app) < 1;
}

static void toggle_slow_motion(itg_editor *editor, int unused) {
    itg_app_set_speed(editor->app, is_slow(editor, unused) ? 1 : speeds[1]);
}

static bool shows(const itg_editor *editor, int trail) {
    return !(trail ? itg_editor_trail(editor)->hidden : *itg_timeline_hidden(editor));
}

static void toggle_shown(itg_editor *editor, int trail) {
    *(trail ? &itg_editor_trail(editor)->hidden : itg_timeline_hidden(editor)) = shows(editor, trail);
}

static void choose_subject(itg_editor *editor, int selected) {
    itg_editor_trail(editor)->subject = selected ? editor->owners.items[0] : 0;
    itg_editor_trail(editor)->selection_seen = editor->selection_version;
    itg_editor_trail(editor)->hidden = false;
}

const itg_editor_command itg_time_commands[] = {
    {"Play the recorded input", "Play", ITG_ICON_FILM, "Shift+P", toggle_replay, 0, has_future, is_replaying,
     .starts_group = true, .passive = true},
    {"Step back one tick", "Play", ITG_ICON_STEP_BACK, "Comma Shift+F7", step_back, 0, has_past, .repeats = true},
    {"Back one second", "Play", ITG_ICON_REWIND, "Shift+Comma", skip, -1, has_past, .repeats = true},
    {"On one second", "Play", ITG_ICON_FORWARD, "Shift+Period", skip, 1, has_future, .repeats = true},
    {"Previous marker", "Play/Go to", NULL, "Ctrl+Comma", go_to_marker, -1, has_past},
    {"Next marker", "Play/Go to", NULL, "Ctrl+Period", go_to_marker, 1, has_future},
    {"The earliest tick", "Play/Go to", NULL, NULL, go_to_end, false, has_past},
    {"The latest tick", "Play/Go to", NULL, NULL, go_to_end, true, has_future},
    {"Slow motion", "Play", ITG_ICON_GAUGE, "Ctrl+Shift+Period", toggle_slow_motion, 0, NULL, is_slow, .passive = true},
    {"A tenth of the speed", "Play/Speed", NULL, NULL, set_speed, 0, NULL, has_speed, .passive = true},
    {"A quarter of the speed", "Play/Speed", NULL, NULL, set_speed, 1, NULL, has_speed, .passive = true},
    {"Half speed", "Play/Speed", NULL, NULL, set_speed, 2, NULL, has_speed, .passive = true},
    {"Full speed", "Play/Speed", NULL, NULL, set_speed, 3, NULL, has_speed, .passive = true},
    {"Twice the speed", "Play/Speed", NULL, NULL, set_speed, 4, NULL, has_speed, .passive = true},
    {"Four times the speed", "Play/Speed", NULL, NULL, set_speed, 5, NULL, has_speed, .passive = true},
    {"Timeline", "Play", ITG_ICON_CLOCK, NULL, toggle_shown, false, NULL, shows, .starts_group = true, .passive = true},
    {"Trail", "Play", ITG_ICON_TRAIL, NULL, toggle_shown, true, NULL, shows, .passive = true},
    {"Trail the selection", "Play", NULL, NULL, choose_subject, true, itg_one_selected, .passive = true},
    {"Trail the player", "Play", NULL, NULL, choose_subject, false, .passive = true},
    {0},
};
