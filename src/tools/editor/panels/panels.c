#include "tools/editor/panels/panels.h"

#include "tools/editor/animating/session.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/selecting.h"
#include "tools/editor/time/time.h"
#include "tools/editor/tools/tools.h"

extern const itg_drawer_panel itg_keys_panel, itg_tiles_panel, itg_uv_panel;

const itg_drawer_panel *const itg_drawer_panels[] = {
    &itg_assets_panel,  &itg_tiles_panel,
    &itg_uv_panel,      &itg_console_panel,
    &itg_log_panel,     &itg_script_panel,
    &itg_state_panel,   &itg_profiler_panel,
    &itg_capture_panel, &itg_time_panel,
    &itg_routes_panel,  &itg_animation_panel,
    &itg_keys_panel,    NULL,
};

enum {
    TOOLBAR_HEIGHT = 34,
    STATUS_HEIGHT = 24,
    SPLITTER = 7,
    OPTIONS_HEIGHT = 40,
    MARGIN = 8,
    ERROR_OFFER_WIDTH = 400
};

typedef struct {
    int tab;
    bool has_been_compact;
    const bool *sheet; /* the preference of the one panel that a phone shows, or NULL */
} drawer_state;

static const itg_editor_part part = {sizeof(drawer_state)};

/* ---- The drawer ---- */

static bool tab_showing(const itg_editor *editor, int tab) {
    const drawer_state *drawer = itg_editor_state((itg_editor *)editor, &part);
    return editor->preferences.drawer && drawer->tab == tab;
}

static void toggle_tab(itg_editor *editor, int tab) {
    editor->preferences.drawer = !tab_showing(editor, tab);
    ((drawer_state *)itg_editor_state(editor, &part))->tab = tab;
}

static int tab_of(const itg_drawer_panel *panel) {
    int tab = 0;
    while (itg_drawer_panels[tab] && itg_drawer_panels[tab] != panel)
        tab++;
    assert(itg_drawer_panels[tab]);
    return tab;
}

bool itg_editor_panel_showing(itg_editor *editor, const itg_drawer_panel *panel) {
    return editor->open && tab_showing(editor, tab_of(panel));
}

void itg_editor_show_panel(itg_editor *editor, const itg_drawer_panel *panel) {
    if (!tab_showing(editor, tab_of(panel)))
        toggle_tab(editor, tab_of(panel));
}

void itg_editor_add_panel_commands(itg_editor *editor) {
    for (int i = 0; itg_drawer_panels[i]; i++) {
        const itg_drawer_panel *panel = itg_drawer_panels[i];
        itg_push(&editor->commands, (itg_editor_command){panel->name, "View/Drawer", panel->icon, panel->keys,
                                                         toggle_tab, i, .checked = tab_showing, .passive = true});
        itg_editor_add_commands(editor, panel->commands);
    }
}

static void show_drawer(itg_editor *editor) {
    drawer_state *drawer = itg_editor_state(editor, &part);
    float needed = ITG_GUI_ROW;
    for (int i = 0; itg_drawer_panels[i]; i++)
        needed += itg_gui_text_width(itg_drawer_panels[i]->name) + 42;

    bool narrow = itg_gui_room().width < needed;
    for (int i = 0; itg_drawer_panels[i]; i++) {
        char title[96];
        snprintf(title, sizeof title, "%s%s%s", itg_drawer_panels[i]->icon, narrow && i != drawer->tab ? "##" : " ",
                 itg_drawer_panels[i]->name);
        if (itg_gui_button(title, i == drawer->tab ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            drawer->tab = i;
        itg_gui_tooltip(itg_drawer_panels[i]->name,
                        itg_command_shortcut(itg_editor_find(editor, itg_drawer_panels[i]->name)).text);
        itg_gui_same_line();
    }
    if (itg_gui_room().width > ITG_GUI_ROW)
        itg_gui_align_right(ITG_GUI_ROW);
    if (itg_gui_icon_button(ITG_ICON_CLOSE, false, "Close the drawer"))
        editor->preferences.drawer = false;

    itg_gui_scroll_begin(itg_drawer_panels[drawer->tab]->name, itg_v2(0, 0));
    itg_drawer_panels[drawer->tab]->show(editor);
    itg_gui_scroll_end();
}

/* ---- Layout ---- */

static void show_in(itg_editor *editor, const char *name, itg_rect area, itg_panel_style style,
                    void (*show)(itg_editor *)) {
    itg_gui_panel_begin(name, area, style);
    show(editor);
    itg_gui_panel_end();
    itg_editor_refresh(editor);
}

/* Takes the drawer and the side panels off `room`. None may take so much that the middle is covered. */
static void show_edges(itg_editor *editor, itg_rect *room) {
    itg_preferences *wanted = &editor->preferences;
    itg_vec2 screen = itg_gui_screen_size(), mouse;
    float widest = floorf(screen.x * (screen.x < 1000 ? 0.27f : 0.4f)), tallest = floorf(room->height * 0.6f);

    if (wanted->inspector) {
        float width = floorf(itg_min(wanted->inspector_width, widest));
        room->width -= width;
        show_in(editor, "inspector", (itg_rect){room->width, room->y, width, room->height}, ITG_SIDE_PANEL,
                itg_show_inspector);
        if (itg_gui_splitter("inspector edge", (itg_rect){room->width - 3, room->y, SPLITTER, room->height}, &mouse))
            wanted->inspector_width = itg_clamp(screen.x - mouse.x, 160, itg_clamp(widest, 160, 2000));
    }
    if (wanted->drawer) {
        float height = floorf(itg_min(wanted->drawer_height, tallest)), bottom = room->y + room->height;
        room->height -= height;
        show_in(editor, "drawer", (itg_rect){0, bottom - height, room->width, height}, ITG_SIDE_PANEL, show_drawer);
        if (itg_gui_splitter("drawer edge", (itg_rect){0, bottom - height - 3, room->width, SPLITTER}, &mouse))
            wanted->drawer_height = itg_clamp(bottom - mouse.y, 80, itg_clamp(tallest, 80, 2000));
    }
    if (wanted->outliner) {
        room->x = floorf(itg_min(wanted->outliner_width, widest * 0.7f));
        room->width -= room->x;
        show_in(editor, "outliner", (itg_rect){0, room->y, room->x, room->height}, ITG_SIDE_PANEL, itg_show_outliner);
        if (itg_gui_splitter("outliner edge", (itg_rect){room->x - 4, room->y, SPLITTER, room->height}, &mouse))
            wanted->outliner_width = itg_clamp(mouse.x, 120, itg_clamp(widest * 0.7f, 120, 2000));
    }
}

/* On a phone, the panel that was asked for last closes the others. It starts with none. */
static const bool *choose_sheet(itg_editor *editor) {
    drawer_state *state = itg_editor_state(editor, &part);
    bool *wishes[] = {&editor->preferences.outliner, &editor->preferences.inspector, &editor->preferences.drawer};
    const bool *before = state->sheet;
    state->sheet = before && *before ? before : NULL;
    for (int i = 0; state->has_been_compact && i < ITG_COUNT(wishes); i++)
        if (*wishes[i] && wishes[i] != before)
            state->sheet = wishes[i];

    for (int i = 0; i < ITG_COUNT(wishes); i++)
        *wishes[i] = wishes[i] == state->sheet;
    state->has_been_compact = true;
    return state->sheet;
}

/* Takes it off the bottom of `room`, or off the right if that is wide. */
static void show_sheet(itg_editor *editor, itg_rect *room) {
    const bool *sheet = choose_sheet(editor);
    if (!sheet)
        return;

    itg_rect area = *room;
    if (room->width > room->height) {
        area.x = room->width = floorf(room->width * 0.55f);
        area.width -= room->width;
    } else {
        room->height = floorf(room->height * 0.55f);
        area.y += room->height;
        area.height -= room->height;
    }

    if (sheet == &editor->preferences.outliner)
        show_in(editor, "outliner", area, ITG_SIDE_PANEL, itg_show_outliner);
    else if (sheet == &editor->preferences.inspector)
        show_in(editor, "inspector", area, ITG_SIDE_PANEL, itg_show_inspector);
    else
        show_in(editor, "drawer", area, ITG_SIDE_PANEL, show_drawer);
}

/* As wide as its text, but no narrower than `least` if there is room. */
static void show_problem(const char *name, itg_rect area, float least, const char *text) {
    area.width = itg_min(itg_max(itg_gui_text_width(text) + 48, least), area.width);
    itg_gui_panel_begin(name, area, ITG_FLOATING);
    itg_gui_text(ITG_TONE_PROBLEM, " %s", ITG_ICON_PROBLEM);
    itg_gui_same_line();
    itg_gui_paragraph(ITG_TONE_PLAIN, "%s", text);
}

/* The strip steps down if the tool's options are so wide that they would cover its first button. */
static void show_tools(itg_editor *editor, itg_rect room) {
    itg_rect strip = {room.x + MARGIN, room.y + MARGIN};
    if (editor->tool->options) {
        itg_gui_panel_begin("options", (itg_rect){floorf(room.x + room.width / 2), strip.y}, ITG_FLOATING);
        strip.y += itg_gui_room().x < strip.x + 2 * ITG_GUI_ROW ? OPTIONS_HEIGHT : 0;
        editor->tool->options(editor);
        itg_gui_panel_end();
        itg_editor_refresh(editor);
    }
    show_in(editor, "tools", strip, ITG_CORNER, itg_show_tool_strip);
}

static void show_messages(itg_editor *editor, itg_rect room) {
    itg_rect area = {room.x + room.width / 2 + 18, room.y + MARGIN + (editor->tool->options ? OPTIONS_HEIGHT : 0),
                     room.width - 64, 0};
    const char *error = itg_app_error(editor->app);
    if (error) {
        show_problem("error", area, ERROR_OFFER_WIDTH, error);
        itg_gui_paragraph(ITG_TONE_DIM, " The game waits, and goes on once this is mended.");
        itg_show_error_offer(editor);
        itg_gui_panel_end();
    } else if (editor->notice.severity == ITG_PROBLEM && editor->time < editor->notice.until) {
        show_problem("problem", area, 0, editor->notice.text.message);
        itg_gui_panel_end();
    }
}

/* A right click on something that is not selected is about that thing. Returns whether it is open. */
static bool show_viewport_menu(itg_editor *editor) {
    itg_handle_key under = editor->gesture.hovered.key;
    bool on_something = under.owner && editor->gesture.hovered.look != ITG_BACKDROP_HANDLE;
    if (editor->wants_menu && on_something && !itg_selection_has(&editor->selection, under)) {
        editor->selection.count = 0;
        itg_push(&editor->selection, under);
        itg_editor_commit_selection(editor);
    }
    if (editor->wants_menu)
        itg_gui_open_popup("viewport");
    editor->wants_menu = false;

    if (!itg_gui_popup_begin("viewport"))
        return false;
    itg_show_context_menu(editor, true);
    itg_gui_popup_end();
    return true;
}

void itg_show_panels(itg_editor *editor, float scale) {
    itg_vec2 screen = itg_gui_screen_size();
    itg_rect room = {0, TOOLBAR_HEIGHT, screen.x, floorf(screen.y) - TOOLBAR_HEIGHT - STATUS_HEIGHT};
    itg_editor_refresh(editor);

    show_in(editor, "toolbar", (itg_rect){0, 0, screen.x, TOOLBAR_HEIGHT}, ITG_BAR, itg_show_toolbar);
    show_in(editor, "status", (itg_rect){0, room.y + room.height, screen.x, STATUS_HEIGHT + 1}, ITG_BAR,
            itg_show_status);
    (editor->compact ? show_sheet : show_edges)(editor, &room);
    itg_show_timeline(editor, &room);
    editor->room =
        (itg_rect){room.x * scale, room.y * scale, itg_max(room.width * scale, 1), itg_max(room.height * scale, 1)};

    show_tools(editor, room);
    if (!editor->dialog)
        show_messages(editor, room);
    editor->spot = itg_editor_spot(editor);
    bool menu_open = show_viewport_menu(editor);
    itg_show_dialog(editor);
    editor->spot_held = menu_open || editor->dialog;
}
