#include "tools/editor/shell.h"

#include "device/platform/browser.h"
#include "tools/editor/gui_canvas.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/shell_state.h"
#include "tools/editor/tools/tools.h"

/* Widgets are so much larger where fingers are the only pointer. */
static const float touch_scale = 1.25f;
/* In points, the longest that a phone's shorter side is. */
static const float phone_side = 600;

itg_editor *itg_shell_editor(void *state) {
    return ((itg_shell *)state)->editor;
}

/* ---- Opening and closing ---- */

static const char *get_clipboard(void *platform) {
    return itg_platform_clipboard(platform);
}

static void set_clipboard(void *platform, const char *text) {
    itg_platform_set_clipboard(platform, text);
}

static void open_for_the_first_time(itg_shell *self) {
    itg_editor *editor = self->editor;
    bool drawer_wanted = editor->preferences.drawer; /* by whatever opened the editor */
    self->gui = itg_gui_new((itg_clipboard){self->platform, get_clipboard, set_clipboard});
    self->fingers = (itg_fingers){editor, self->gui, itg_shell_take_from_fingers, self};
    if (itg_platform_window(self->platform).width > 0) {
        self->preferences_path = itg_preferences_path();
        editor->preferences = itg_preferences_load(self->preferences_path.text, editor->store, &editor->engine->log);
    }
    self->saved_preferences = editor->preferences;
    editor->preferences.drawer |= drawer_wanted;

    itg_document_keep_recovery(editor->document);
    if (itg_document_recoverable(editor->document) > 0 && !editor->dialog)
        editor->dialog = itg_recovery_dialog;
}

static void save_preferences(itg_shell *self) {
    itg_editor *editor = self->editor;
    const char *saved = (const char *)&self->saved_preferences, *now = (const char *)&editor->preferences;
    if (!self->preferences_path.text[0] || memcmp(saved, now, sizeof editor->preferences) == 0)
        return;

    itg_error error;
    self->saved_preferences = editor->preferences;
    if (!itg_preferences_save(&editor->preferences, self->preferences_path.text, editor->store, &error))
        itg_log_once(&editor->engine->log, ITG_WARNING, "the preferences were not saved: %s", error.message);
}

static void show_title(itg_shell *self) {
    const itg_editor *editor = self->editor;
    const char *name = itg_text(editor->world, itg_world_settings(editor->world)->name);
    char title[sizeof self->title];
    if (editor->open)
        snprintf(title, sizeof title, "%s - %s%s - Integral editor", name, itg_document_level(editor->document),
                 itg_editor_unsaved(self->editor) ? " (unsaved)" : "");
    else
        snprintf(title, sizeof title, "%s", name);

    if (strcmp(title, self->title) != 0)
        itg_platform_set_title(self->platform, title);
    memcpy(self->title, title, sizeof title);
}

void itg_shell_measure_window(itg_shell *self) {
    itg_editor *editor = self->editor;
    itg_window window = itg_app_window(editor->app);
    if (window.width > 0 && window.height > 0)
        itg_editor_resize(editor, itg_v2((float)window.width, (float)window.height), window.scale);

    /* Panels shrink a little in a small window. The scale holds still while a widget is dragged, as it may be the very
     * one that sets it. */
    float fit = self->touch_screen ? touch_scale : editor->frame.x / editor->scale < 860 ? 0.8125f : 1;
    editor->compact = self->touch_screen && itg_min(editor->frame.x, editor->frame.y) / editor->scale < phone_side;
    if (!self->gui || self->gui_scale == 0 || !itg_gui_status(self->gui).active)
        self->gui_scale = editor->scale * editor->preferences.interface_scale * fit;
}

void itg_shell_run_pass(itg_shell *self) {
    itg_editor *editor = self->editor;
    itg_gui_begin(self->gui, editor->frame, self->gui_scale, itg_clock());
    itg_show_panels(editor, self->gui_scale);
    itg_gui_end(self->gui);
    self->mouse_moved = false;

    uint32_t active = itg_gui_status(self->gui).active;
    if (editor->tweaking && (!active || (self->tweaker && active != self->tweaker)))
        itg_editor_end_tweak(editor);
    self->tweaker = editor->tweaking ? active : 0;
}

void itg_shell_notice_opening(itg_shell *self) {
    bool open = self->editor->open;
    if (open == self->was_open)
        return;

    self->was_open = open;
    if (open && !self->gui)
        open_for_the_first_time(self);
    itg_gui_feed(self->gui, &(itg_device_event){.kind = ITG_FOCUS_LOST});
    itg_fingers_forget(&self->fingers);
    itg_browser_show_buttons(!open);
    if (open) {
        self->problems_seen = self->editor->engine->log.problems;
        self->editor->pointer.position = self->last_move.position;
        if (self->last_move.kind == ITG_MOUSE_MOVED)
            itg_gui_feed(self->gui, &self->last_move);
        itg_shell_measure_window(self);
        itg_shell_run_pass(self);
    } else {
        self->editor->dialog = NULL;
        itg_platform_set_cursor(self->platform, ITG_CURSOR_ARROW);
        save_preferences(self);
        show_title(self);
    }
}

static void *create(itg_app *app, bool open, itg_error *error) {
    (void)error;
    itg_shell *self = itg_new(itg_shell);
    self->editor = itg_editor_new(app);
    self->platform = itg_app_platform(app);
    self->editor->by_finger = self->touch_screen = itg_browser_is_touched();
    itg_editor_add_panel_commands(self->editor);
    itg_shell_measure_window(self);
    itg_editor_set_open(self->editor, open);
    return self;
}

static void destroy(void *state) {
    itg_shell *self = state;
    save_preferences(self);
    itg_editor_free(self->editor);
    itg_gui_free(self->gui);
    itg_free(self);
}

static bool may_close(void *state) {
    itg_shell *self = state;
    itg_editor_settle(self->editor);
    if (!itg_editor_unsaved(self->editor))
        return true;

    itg_shell_measure_window(self);
    itg_editor_set_open(self->editor, true);
    self->editor->dialog = itg_unsaved_dialog;
    return false;
}

/* ---- Each frame ---- */

/* Once for each conflict, and never in the middle of something. */
static void ask_about_conflict(itg_shell *self) {
    itg_editor *editor = self->editor;
    const char *path = itg_document_conflict(editor->document);
    if (!path) {
        self->conflict = 0;
    } else if (itg_name(path) != self->conflict && !itg_shell_has_keyboard(self) && !editor->pointer.down &&
               !editor->tweaking) {
        self->conflict = itg_name(path);
        editor->dialog = itg_conflict_dialog;
    }
}

/* A script that no longer compiles, say, whose last good code runs on. */
static void tell_of_problems(itg_shell *self) {
    itg_editor *editor = self->editor;
    const itg_log *log = &editor->engine->log;
    if (log->problems == self->problems_seen)
        return;

    self->problems_seen = log->problems;
    const char *problem = itg_app_latest_problem(editor->app);
    if (problem && !itg_app_error(editor->app)) {
        /* Saying it as a problem would log it a second time. */
        itg_editor_say(editor, ITG_WARNING, "%s", problem);
        editor->notice.severity = ITG_PROBLEM;
    }
}

static itg_cursor wanted_cursor(const itg_shell *self) {
    static const itg_cursor cursors[] = {ITG_CURSOR_ARROW, ITG_CURSOR_TEXT, ITG_CURSOR_RESIZE_X, ITG_CURSOR_RESIZE_Y};
    const itg_editor *editor = self->editor;
    if ((editor->panning && editor->panned) || editor->gesture.state == ITG_DRAGGING)
        return ITG_CURSOR_MOVE;
    if (editor->pointer.away)
        return cursors[itg_gui_status(self->gui).cursor];
    return editor->tool->shows_handles ? ITG_CURSOR_ARROW : ITG_CURSOR_CROSS;
}

static itg_editor_claims update(void *state, double seconds) {
    itg_shell *self = state;
    itg_editor *editor = self->editor;
    for (int i = 0; itg_drawer_panels[i]; i++)
        if (itg_drawer_panels[i]->update)
            itg_drawer_panels[i]->update(editor, seconds);

    itg_shell_notice_opening(self);
    if (!editor->open)
        return (itg_editor_claims){0};

    itg_shell_measure_window(self);
    ask_about_conflict(self);
    tell_of_problems(self);
    itg_fingers_update(&self->fingers, seconds);
    itg_shell_run_pass(self);
    itg_gui_state gui = itg_gui_status(self->gui);
    if (gui.typing)
        itg_platform_place_typing(self->platform, (itg_rect){editor->pointer.position.x, editor->pointer.position.y});
    editor->pointer.away = gui.has_mouse || !gui.mouse_known;
    itg_editor_update(editor, seconds);

    if (!gui.active)
        save_preferences(self);
    show_title(self);
    itg_platform_set_cursor(self->platform, wanted_cursor(self));
    itg_shell_notice_opening(self);
    if (!editor->open)
        return (itg_editor_claims){0};
    return (itg_editor_claims){itg_shell_has_keyboard(self), true, true, {0, 0, editor->frame.x, editor->frame.y}};
}

void itg_shell_draw_over(void *state, itg_canvas *canvas) {
    itg_shell *self = state;
    itg_editor_draw_overlay(self->editor, canvas);
    itg_draw_gui(self->editor, self->gui, canvas, self->gui_scale);
}

static void draw(void *state, itg_canvas *canvas, float alpha) {
    itg_shell *self = state;
    itg_editor *editor = self->editor;
    editor->alpha = alpha;
    if (!editor->open || !self->gui)
        return;

    itg_editor_draw_game(editor, canvas);
    itg_shell_draw_over(self, canvas);
}

const itg_editor_hooks itg_standard_editor = {create, destroy, itg_shell_event, update, draw, may_close};
