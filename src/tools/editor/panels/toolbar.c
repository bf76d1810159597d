/* The bars along the top and the bottom, and the strip of tools. */
#include "tools/editor/panels/panels.h"
#include "tools/editor/placing.h"
#include "tools/editor/tools/tools.h"

enum { BUTTON = ITG_GUI_ROW + 4, FOLDED_MENU = 220 };

static const char *const menus[] = {"File", "Edit", "Add", "Node", "Select", "View", "Tools", "Play"};

static void show_menus(itg_editor *editor) {
    for (int i = 0; i < ITG_COUNT(menus); i++) {
        if (i > 0) {
            itg_gui_same_line();
            itg_gui_place(itg_v2(itg_gui_room().x - 4, itg_gui_room().y));
        }
        if (itg_gui_dropdown_begin(menus[i], NULL)) {
            itg_show_menu(editor, menus[i]);
            itg_gui_popup_end();
        }
    }
}

static void show_buttons(itg_editor *editor, const char *const *names) {
    for (; *names; names++) {
        itg_command_button(editor, *names);
        if (names[1])
            itg_gui_same_line();
    }
}

static void show_filter_choices(itg_editor *editor) {
    static const char *const kinds[ITG_PIECE_KINDS + 1] = {
        "Brushes", "Tile maps", "Sprites", "Texts", "Cameras", "Models", "Colliders", "Others", "Things with parallax"};
    itg_viewing *filter = &editor->viewport.now;
    itg_gui_text(ITG_TONE_DIM, "The mouse can grab");
    for (int kind = 0; kind < ITG_COUNT(kinds); kind++) {
        bool on = !(filter->without_kinds >> kind & 1);
        if (itg_gui_checkbox(kinds[kind], &on))
            filter->without_kinds ^= 1u << kind;
    }

    itg_gui_separator();
    if (itg_gui_menu_item(NULL, "On any layer", NULL, !filter->layer, true))
        filter->layer = 0;
    itg_each (piece, &editor->stage.pieces) {
        if (!piece->is_layer)
            continue;
        itg_gui_push_id(piece->id);
        if (itg_gui_menu_item(ITG_ICON_LAYERS, itg_editor_name(editor, piece->id), NULL, filter->layer == piece->id,
                              true))
            filter->layer = piece->id;
        itg_gui_pop_id();
    }
}

static void show_filter(itg_editor *editor) {
    const itg_viewing *filter = &editor->viewport.now;
    if (itg_gui_icon_button(ITG_ICON_FILTER, filter->without_kinds || filter->layer, "Filter by kind and layer"))
        itg_gui_open_popup("filter");
    if (itg_gui_popup_below_begin("filter")) {
        show_filter_choices(editor);
        itg_gui_popup_end();
    }
}

static void show_pause(itg_editor *editor) {
    bool stopped = itg_app_paused(editor->app) || itg_app_error(editor->app);
    const itg_editor_command *pause = itg_editor_find(editor, "Pause");
    if (itg_gui_icon_button(stopped ? ITG_ICON_PLAY "###pause" : ITG_ICON_PAUSE "###pause", stopped, NULL))
        itg_editor_do(editor, pause);
    itg_gui_tooltip(stopped ? "Resume" : "Pause", itg_command_shortcut(pause).text);
}

static void show_play_controls(itg_editor *editor) {
    show_pause(editor);
    itg_gui_same_line();
    show_buttons(editor, (const char *const[]){"Step one tick", "Restart the level", NULL});
}

static void show_right_end(itg_editor *editor) {
    char level[96];
    bool unsaved = itg_editor_unsaved(editor);
    snprintf(level, sizeof level, ITG_ICON_LEVEL " %.40s%s###level", itg_document_level(editor->document),
             unsaved ? " \u2022" : "");

    itg_gui_same_line();
    float room = itg_gui_room().width, level_width = itg_gui_text_width(level) + 18;
    bool with_level = room > 2 * BUTTON + level_width, with_undo = room > 4 * BUTTON + level_width;
    if (room < 2 * BUTTON)
        return;

    itg_gui_align_right((with_undo ? 4.0f : 2.0f) * BUTTON + (with_level ? level_width : 0) - 4);
    if (with_level) {
        if (itg_gui_button(level, ITG_FLAT_BUTTON, 0))
            itg_editor_run(editor, "Open a level\u2026");
        itg_gui_tooltip(unsaved ? "There are unsaved changes. Open another level" : "Open another level", "Ctrl+O");
        itg_gui_same_line();
    }
    const char *const names[] = {"Undo", "Redo", "Save", "Find a command\u2026", NULL};
    show_buttons(editor, names + (with_undo ? 0 : 2));
}

static void show_menus_as_one(itg_editor *editor) {
    if (!itg_gui_dropdown_begin(ITG_ICON_MENU, NULL))
        return;

    /* A fold is as wide as its menu, which must therefore be given a width. */
    itg_rect room = itg_gui_room();
    itg_gui_place(itg_v2(room.x + FOLDED_MENU, room.y));
    itg_gui_place(itg_v2(room.x, room.y));
    for (int i = 0; i < ITG_COUNT(menus); i++)
        if (itg_gui_fold(menus[i]))
            itg_show_menu(editor, menus[i]);
    itg_gui_popup_end();
}

static void show_compact_toolbar(itg_editor *editor) {
    show_menus_as_one(editor);
    itg_gui_same_line();
    show_pause(editor);
    itg_gui_same_line();
    show_buttons(editor, (const char *const[]){"Undo", "Redo", "Save", NULL});
    itg_gui_align_right(4 * BUTTON - 4);
    show_buttons(editor,
                 (const char *const[]){"Outliner", "Inspector", itg_drawer_panels[0]->name, "Close the editor", NULL});
}

void itg_show_toolbar(itg_editor *editor) {
    if (editor->compact) {
        show_compact_toolbar(editor);
        return;
    }

    show_menus(editor);
    itg_gui_divider();
    show_play_controls(editor);
    itg_gui_divider();
    show_buttons(editor, (const char *const[]){"Node mode", "Vertex mode", "Edge mode", "Triangle mode", NULL});
    itg_gui_same_line();
    show_filter(editor);
    itg_gui_divider();
    show_buttons(editor, (const char *const[]){"3D view", "Grid", "Snap to the grid", "Colliders", NULL});
    show_right_end(editor);
}

void itg_show_tool_strip(itg_editor *editor) {
    int count = 0;
    while (itg_viewport_tools[count])
        count++;

    /* Several abreast, where one column would run off the view. */
    float height = editor->room.height / editor->frame.y * itg_gui_screen_size().y;
    int rows = itg_maxi((int)(height - 20) / BUTTON, 1), abreast = (count + rows - 1) / rows;
    for (int i = 0; i < count; i++) {
        if (i % abreast)
            itg_gui_same_line();
        itg_command_button(editor, itg_viewport_tools[i]->name);
    }
}

/* ---- The status bar ---- */

static void describe_selection(const itg_editor *editor, itg_buffer *text) {
    static const char *const nouns[][2] = {
        {"node", "nodes"}, {"vertex", "vertices"}, {"edge", "edges"}, {"triangle", "triangles"}};
    int count = editor->selection.count;
    if (count > 0)
        itg_append_format(text, "%d %s      ", count, nouns[editor->selection.items[0].kind][count > 1]);
}

static void describe_state(const itg_editor *editor, itg_buffer *text) {
    describe_selection(editor, text);
    if (!editor->pointer.away && itg_editor_in_3d(editor)) {
        itg_vec3 point = itg_editor_surface_at(editor, editor->pointer.position, false).point;
        itg_append_format(text, "%.2f, %.2f, %.2f      ", itg_snap(point.x, 0.01f), itg_snap(point.y, 0.01f),
                          itg_snap(point.z, 0.01f));
    } else if (!editor->pointer.away) {
        itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
        itg_vec3 point = itg_lens_point(&lens, editor->pointer.position, 0);
        itg_append_format(text, "%.2f, %.2f      ", itg_snap(point.x, 0.01f), itg_snap(point.y, 0.01f));
    }
    itg_append_format(text, "grid %g m      ", itg_editor_grid_step(editor));
    itg_append_format(text, "%s %lld", itg_app_paused(editor->app) ? "paused at" : "tick",
                      (long long)itg_world_tick(editor->world));
}

void itg_show_status(itg_editor *editor) {
    static const itg_tone tones[] = {ITG_TONE_GOOD, ITG_TONE_WARNING, ITG_TONE_PROBLEM};
    static const char *const icons[] = {ITG_ICON_CHECK, ITG_ICON_WARNING, ITG_ICON_PROBLEM};
    bool roomy = itg_gui_screen_size().x >= 1000;
    for (int i = 0; !editor->compact && itg_drawer_panels[i]; i++) {
        itg_command_button(editor, itg_drawer_panels[i]->name);
        itg_gui_same_line();
    }

    itg_buffer state = {0};
    describe_state(editor, &state);
    itg_rect room = itg_gui_room();
    bool noticing = editor->time < editor->notice.until;
    float width = roomy || !noticing ? itg_gui_text_width(state.items) + 4 : 0;
    if (width > 0)
        itg_gui_paint_text(itg_v2(room.x + room.width - width, room.y + 4), ITG_TONE_DIM, state.items);
    itg_array_free(&state);

    char message[sizeof editor->notice.text + 8];
    snprintf(message, sizeof message, "%s %s", icons[editor->notice.severity], editor->notice.text.message);
    itg_gui_paint_fitted((itg_rect){room.x + 6, room.y, room.width - width - 24, ITG_GUI_ROW},
                         noticing ? tones[editor->notice.severity] : ITG_TONE_FAINT,
                         noticing          ? message
                         : editor->compact ? ""
                                           : editor->tool->hint);
}
