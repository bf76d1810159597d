/* The drawer's list of every shortcut, made from the table of commands. */
#include "tools/editor/panels/panels.h"

static void show(itg_editor *editor) {
    static const char *const mouse[][2] = {
        {"Select", "Click"},
        {"The next one under it", "Click again"},
        {"Add or take away", "Shift+click"},
        {"Add a box", "Shift+drag"},
        {"Pan", "Right drag"},
        {"Zoom", "Wheel"},
        {"Snap, or do not", "Ctrl+drag"},
        {"Cancel a drag", "Escape"},
    };

    itg_rect room = itg_gui_room();
    int columns = itg_maxi(1, (int)(room.width / 270)), shown = 0;
    for (int i = -ITG_COUNT(mouse); i < editor->commands.count; i++) {
        const itg_editor_command *command = i >= 0 ? &editor->commands.items[i] : NULL;
        if (command && !command->keys)
            continue;

        int row = shown / columns;
        itg_vec2 at = {room.x + floorf(room.width / (float)columns) * (float)(shown % columns),
                       room.y + 20.0f * (float)row};
        itg_gui_paint_text(at, ITG_TONE_ACCENT,
                           command ? itg_command_shortcut(command).text : mouse[i + ITG_COUNT(mouse)][1]);
        itg_gui_paint_text(itg_v2(at.x + 96, at.y), ITG_TONE_DIM,
                           command ? command->name : mouse[i + ITG_COUNT(mouse)][0]);
        shown++;
    }
    int rows = (shown + columns - 1) / columns;
    itg_gui_gap(20.0f * (float)rows);
}

const itg_drawer_panel itg_keys_panel = {"Keys", ITG_ICON_KEYBOARD, "Shift+Slash", show};
