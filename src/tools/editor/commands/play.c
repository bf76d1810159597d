#include "tools/editor/commands.h"

#include "tools/editor/placing.h"
#include "tools/editor/time/time.h"

static void toggle_pause(itg_editor *editor, int unused) {
    (void)unused;
    itg_app_follow_recording(editor->app, false);
    itg_app_set_paused(editor->app, !itg_app_paused(editor->app) && !itg_app_error(editor->app));
}

static bool is_paused(const itg_editor *editor, int unused) {
    (void)unused;
    return itg_app_paused(editor->app);
}

static void step(itg_editor *editor, int unused) {
    (void)unused;
    itg_editor_step(editor);
}

static void restart(itg_editor *editor, int unused) {
    (void)unused;
    char *level = itg_copy_text(itg_document_level(editor->document));
    itg_editor_open_level(editor, level);
    itg_free(level);
}

static void bring_player(itg_editor *editor, int and_play) {
    itg_world *world = editor->world;
    itg_node player = itg_find(world, ITG_NO_NODE, "player");
    if (!itg_alive(world, player)) {
        itg_editor_say(editor, ITG_WARNING, "No node in the game is called 'player'");
        return;
    }

    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    itg_vec2 spot = itg_editor_spot(editor);
    itg_game_bring(editor->engine->game, player,
                   itg_editor_in_3d(editor) ? itg_editor_standing_place(editor, player, spot)
                                            : itg_lens_point(&lens, spot, itg_world_position(world, player).z));

    if (and_play)
        itg_editor_set_open(editor, false);
}

const itg_editor_command itg_play_commands[] = {
    {"Pause", "Play", ITG_ICON_PAUSE, "P F6", toggle_pause, 0, NULL, is_paused, .passive = true},
    {"Step one tick", "Play", ITG_ICON_STEP, "Period F7", step, .repeats = true, .passive = true},
    {"Play from here", "Play", ITG_ICON_MARKER, "F5", bring_player, true, .starts_group = true},
    {"Bring the player here", "Play", ITG_ICON_PERSON, "Shift+F5", bring_player, false},
    {"Restart the level", "Play", ITG_ICON_RESTART, "Ctrl+R", restart},
    {0},
};
