#include "tools/editor/panels/dialogs.h"

#include "tools/editor/panels/form.h"

typedef struct {
    itg_dialog *shown;
    char text[128];
    bool flag;
    itg_error error;
} dialog_state;

static const itg_editor_part part = {sizeof(dialog_state)};

void itg_show_dialog(itg_editor *editor) {
    dialog_state *state = itg_editor_state(editor, &part);
    if (!state->shown)
        *state = (dialog_state){editor->dialog};
    if (!state->shown || !itg_gui_dialog_begin("dialog", 480))
        return;

    /* Escape first leaves a field or a menu of the dialog's own. */
    bool escaped = itg_gui_escaped();
    if (state->shown == editor->dialog)
        state->shown(editor);
    if (escaped && state->shown == editor->dialog)
        editor->dialog = NULL;
    if (state->shown != editor->dialog) {
        state->shown = NULL;
        itg_gui_close_popup();
    }
    itg_gui_popup_end();
}

void itg_dialog_title(const char *icon, const char *title) {
    itg_gui_text(ITG_TONE_ACCENT, "%s", icon);
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_PLAIN, "%s", title);
}

int itg_dialog_buttons(const char *const *names) {
    enum { PADDING = 28, GAP = 6 };
    float width = -GAP;
    int count = 0, pressed = -1;
    for (; names[count]; count++)
        width += itg_gui_text_width(names[count]) + PADDING + GAP;

    itg_gui_gap(2);
    itg_gui_gap(ITG_GUI_ROW);
    itg_gui_align_right(width);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            itg_gui_same_line();
        if (itg_gui_button(names[i], i == count - 1 ? ITG_MAIN_BUTTON : ITG_BUTTON,
                           itg_gui_text_width(names[i]) + PADDING))
            pressed = i;
    }
    bool entered = itg_gui_key_pressed(ITG_KEY_ENTER) || itg_gui_key_pressed(ITG_KEY_KEYPAD_ENTER);
    return entered && !itg_gui_just_opened() ? count - 1 : pressed;
}

/* ---- Questions ---- */

void itg_unsaved_dialog(itg_editor *editor) {
    enum { DISCARD, CANCEL, SAVE };
    itg_dialog_title(ITG_ICON_SAVE, "Save before quitting?");
    itg_gui_paragraph(ITG_TONE_DIM, "The game has changes that are not saved.");

    int answer = itg_dialog_buttons((const char *const[]){"Don't save", "Cancel", "Save and quit", NULL});
    if (answer >= 0)
        editor->dialog = NULL;
    if (answer == DISCARD)
        itg_editor_abandon(editor);
    if (answer == DISCARD || (answer == SAVE && itg_editor_save(editor)))
        itg_app_quit(editor->app, 0);
}

/* It goes to where the work is, or nothing would seem to have happened. */
static void recover(itg_editor *editor, const char *level) {
    itg_error error;
    if (!itg_editor_check(editor, itg_document_recover(editor->document, &error), &error))
        return;
    if (!*level || strcmp(level, itg_document_level(editor->document)) == 0 || itg_editor_open_level(editor, level))
        itg_editor_say(editor, ITG_NOTE, "The changes are back, and not yet saved");
}

void itg_recovery_dialog(itg_editor *editor) {
    enum { DISCARD, LATER, RECOVER };
    int count = itg_document_recoverable(editor->document);
    itg_path level = itg_document_recoverable_level(editor->document);
    itg_dialog_title(ITG_ICON_CLOCK, "Bring back unsaved work?");
    itg_gui_paragraph(ITG_TONE_DIM,
                      "The editor last ended with unsaved changes to %d node%s%s%s. Bringing them back is one "
                      "step, which can be undone.",
                      count, count == 1 ? "" : "s", *level.text ? ", last in the level " : "", level.text);

    int answer = itg_dialog_buttons((const char *const[]){"Discard them", "Ask next time", "Bring them back", NULL});
    if (answer == DISCARD)
        itg_document_discard_recovery(editor->document);
    if (answer == RECOVER)
        recover(editor, level.text);
    if (answer >= 0)
        editor->dialog = NULL;
}

void itg_conflict_dialog(itg_editor *editor) {
    static const itg_resolution resolutions[] = {ITG_TAKE_DISK, ITG_KEEP_MINE, ITG_KEEP_BOTH};
    const char *path = itg_document_conflict(editor->document);
    if (!path) {
        editor->dialog = NULL;
        return;
    }

    itg_dialog_title(ITG_ICON_WARNING, "This file has changed on disk");
    itg_gui_paragraph(ITG_TONE_PLAIN, "%s", path);
    itg_gui_paragraph(ITG_TONE_DIM,
                      "It has unsaved changes here too. Keeping both joins them field by field; where both "
                      "changed the same one, yours stands.");
    int answer = itg_dialog_buttons((const char *const[]){"Take the disk's", "Keep mine", "Keep both", NULL});
    if (answer >= 0) {
        itg_document_resolve(editor->document, resolutions[answer]);
        editor->dialog = NULL;
    }
}

/* ---- Asking for a name ---- */

static dialog_state *ask_for_name(itg_editor *editor, const char *icon, const char *title, const char *suggested) {
    dialog_state *state = itg_editor_state(editor, &part);
    itg_dialog_title(icon, title);
    if (itg_gui_just_opened()) {
        snprintf(state->text, sizeof state->text, "%s", suggested);
        state->flag = true;
        itg_gui_focus_next();
    }

    itg_gui_next_width(0);
    itg_gui_input("name", "Name", state->text, sizeof state->text);
    if (itg_gui_key_pressed(ITG_KEY_ESCAPE))
        editor->dialog = NULL;
    return state;
}

static bool confirmed(itg_editor *editor, const dialog_state *state, const char *verb) {
    if (state->error.message[0])
        itg_gui_paragraph(ITG_TONE_PROBLEM, "%s", state->error.message);
    int answer = itg_dialog_buttons((const char *const[]){"Cancel", verb, NULL});
    if (answer == 0)
        editor->dialog = NULL;
    return answer == 1;
}

void itg_new_level_dialog(itg_editor *editor) {
    dialog_state *state = ask_for_name(editor, ITG_ICON_LEVEL, "New level", "");
    itg_gui_checkbox("Start with a floor, and this level's player and camera", &state->flag);
    if (confirmed(editor, state, "Create") && itg_editor_create_level(editor, state->text, state->flag, &state->error))
        editor->dialog = NULL;
}

void itg_rename_dialog(itg_editor *editor) {
    dialog_state *state = ask_for_name(editor, ITG_ICON_RENAME, "Rename",
                                       editor->owners.count ? itg_editor_name(editor, editor->owners.items[0]) : "");
    if (!confirmed(editor, state, "Rename"))
        return;

    itg_form form = {editor, &itg_node_type, editor->owners.items, editor->owners.count};
    if (form.count > 0)
        itg_slot_set(&(itg_slot){&form, itg_field_find(&itg_node_type, "name", NULL)}, json_string(state->text));
    editor->dialog = NULL;
}

/* Every instance takes the node's name, so one that was never given any takes the prefab's. */
static bool make_prefab(itg_editor *editor, itg_id id, const char *path, itg_error *error) {
    const char *name = itg_editor_name(editor, id);
    bool is_unnamed = strcmp(name, "group") == 0 || strcmp(name, "node") == 0;
    json_t *stem = json_string(itg_path_stem(path).text);

    itg_document_begin(editor->document, "Make a prefab");
    bool done = (!is_unnamed || itg_document_set(editor->document, id, "name", stem, error)) &&
                itg_document_make_prefab(editor->document, id, path, error);
    json_decref(stem);
    return itg_editor_finish(editor, done, error);
}

void itg_make_prefab_dialog(itg_editor *editor) {
    itg_id id = editor->owners.count ? editor->owners.items[0] : 0;
    dialog_state *state = ask_for_name(editor, ITG_ICON_PREFAB, "Make a prefab", itg_editor_name(editor, id));
    char path[sizeof state->text + 16];
    snprintf(path, sizeof path, "prefabs/%s.json", state->text);

    itg_gui_paragraph(ITG_TONE_DIM, "The node and all below it move to %s, and an instance takes its place.", path);
    if (confirmed(editor, state, "Make it") && make_prefab(editor, id, path, &state->error))
        editor->dialog = NULL;
}

/* ---- Tables of fields ---- */

static void show_table(itg_editor *editor, const char *icon, const char *title, const itg_component_type *type) {
    itg_dialog_title(icon, title);
    itg_gui_align_right(ITG_GUI_ROW);
    if (itg_gui_icon_button(ITG_ICON_CLOSE, false, NULL) || itg_gui_clicked_outside())
        editor->dialog = NULL;

    itg_gui_scroll_begin("fields", itg_v2(0, itg_min(floorf(itg_gui_screen_size().y * 0.8f) - 60, 540)));
    itg_show_form(&(itg_form){editor, type});
    itg_gui_scroll_end();
}

void itg_settings_dialog(itg_editor *editor) {
    show_table(editor, ITG_ICON_SLIDERS, "Game settings", &itg_settings_type);
}

void itg_preferences_dialog(itg_editor *editor) {
    show_table(editor, ITG_ICON_SETTINGS, "Preferences", &itg_preferences_type);
}
