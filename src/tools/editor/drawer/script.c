/* The script pane: a tab for each text file that has been opened for a quick fix. */
#include "core/base/text.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/text_draft.h"
#include "tools/editor/panels/dialogs.h"

#define POLL_SECONDS 0.5

typedef struct {
    const char *folder; /* NULL until the editor has opened, and for a game that has none */
    ITG_ARRAY(itg_text_draft) drafts;
    int current;
    double until_poll;

    itg_gui_caret caret;
    char line_wanted[12];
    bool ask_for_line;
} script_pane;

static void release(void *state) {
    script_pane *pane = state;
    itg_each (draft, &pane->drafts) {
        itg_text_draft_poll(draft, pane->folder, NULL);
        itg_text_draft_free(draft);
    }
    itg_array_free(&pane->drafts);
}

static const itg_editor_part part = {sizeof(script_pane), release};

static bool open_draft(script_pane *pane, const char *path, itg_error *error) {
    if (!pane->folder || !itg_path_stays_inside(path))
        return itg_fail(error, "%s: the game has no such file", path);

    int index = 0;
    while (index < pane->drafts.count && strcmp(pane->drafts.items[index].path.text, itg_path_join("", path).text) != 0)
        index++;
    if (index == pane->drafts.count) {
        itg_text_draft draft;
        if (!itg_text_draft_open(&draft, pane->folder, path, error))
            return false;
        itg_push(&pane->drafts, draft);
    }
    pane->current = index;
    return true;
}

static void close_draft(script_pane *pane, int index) {
    itg_text_draft_revert(&pane->drafts.items[index], pane->folder);
    itg_text_draft_free(&pane->drafts.items[index]);
    itg_remove(&pane->drafts, index);
    if (pane->current >= index && pane->current > 0)
        pane->current--;
}

/* Text that was never saved comes back as it was: in its tab, and not in the game. */
static void reopen_backups(itg_editor *editor, script_pane *pane) {
    itg_file_list paths = itg_text_draft_backups(pane->folder);
    itg_each (path, &paths) {
        if (open_draft(pane, *path, NULL) && pane->drafts.items[pane->current].edited) {
            itg_editor_show_panel(editor, &itg_script_panel);
            itg_editor_say(editor, ITG_WARNING, "%s has unsaved text from last time", *path);
        }
    }
    itg_file_list_free(&paths);
}

static script_pane *pane_of(itg_editor *editor) {
    script_pane *pane = itg_editor_state(editor, &part);
    if (!pane->folder && editor->open) {
        pane->folder = itg_library_folder(editor->engine->library);
        if (pane->folder)
            reopen_backups(editor, pane);
    }
    return pane;
}

bool itg_editor_edit_text(itg_editor *editor, const char *path, int line) {
    script_pane *pane = pane_of(editor);
    itg_error error;
    if (!itg_editor_check(editor, open_draft(pane, path, &error), &error))
        return false;

    pane->caret = (itg_gui_caret){.go_to = line, .take_keyboard = line > 0};
    itg_editor_show_panel(editor, &itg_script_panel);
    return true;
}

/* ---- Unsaved text ---- */

static bool unsaved(itg_editor *editor) {
    itg_each (draft, &pane_of(editor)->drafts)
        if (draft->edited)
            return true;
    return false;
}

static bool save(itg_editor *editor, itg_error *error) {
    script_pane *pane = pane_of(editor);
    bool any = unsaved(editor), saved = true;
    for (int i = 0; i < pane->drafts.count; i++) {
        if (pane->drafts.items[i].edited && !itg_text_draft_save(&pane->drafts.items[i], pane->folder, false, error)) {
            saved = false;
            pane->current = i;
            itg_editor_show_panel(editor, &itg_script_panel);
        }
    }
    if (any)
        itg_engine_poll(editor->engine);
    return saved;
}

static void abandon(itg_editor *editor) {
    script_pane *pane = pane_of(editor);
    itg_each (draft, &pane->drafts)
        itg_text_draft_revert(draft, pane->folder);
}

static void update(itg_editor *editor, double seconds) {
    script_pane *pane = pane_of(editor);
    pane->until_poll -= seconds;
    if (pane->until_poll > 0)
        return;

    pane->until_poll = POLL_SECONDS;
    for (int i = pane->drafts.count - 1; i >= 0; i--) {
        itg_error error;
        itg_text_draft *draft = &pane->drafts.items[i];
        if (!itg_text_draft_poll(draft, pane->folder, &error))
            itg_log_once(&editor->engine->log, ITG_WARNING, "unsaved text has no backup: %s", error.message);
        if (draft->missing && !draft->edited)
            close_draft(pane, i);
    }
}

static void close_dialog(itg_editor *editor) {
    enum { DISCARD, CANCEL, SAVE };
    script_pane *pane = pane_of(editor);
    if (pane->drafts.count == 0 || !pane->drafts.items[pane->current].edited) {
        editor->dialog = NULL;
        return;
    }

    itg_error error;
    itg_text_draft *draft = &pane->drafts.items[pane->current];
    itg_dialog_title(ITG_ICON_SAVE, "Save before closing?");
    itg_gui_paragraph(ITG_TONE_DIM, "%s has changes that are not saved.", draft->path.text);
    int answer = itg_dialog_buttons((const char *const[]){"Don't save", "Cancel", "Save and close", NULL});
    if (answer == DISCARD ||
        (answer == SAVE && itg_editor_check(editor, itg_text_draft_save(draft, pane->folder, false, &error), &error)))
        close_draft(pane, pane->current);
    if (answer >= 0)
        editor->dialog = NULL;
}

/* ---- The panel ---- */

static void show_tabs(script_pane *pane) {
    for (int i = 0; i < pane->drafts.count; i++) {
        const itg_text_draft *draft = &pane->drafts.items[i];
        char title[128];
        snprintf(title, sizeof title, "%.96s%s###%d", itg_path_name(draft->path.text), draft->edited ? " *" : "", i);
        if (itg_gui_button(title, i == pane->current ? ITG_BUTTON : ITG_FLAT_BUTTON, 0))
            pane->current = i;
        itg_gui_tooltip(draft->path.text, NULL);
        itg_gui_same_line();
    }
}

static void show_line_field(script_pane *pane) {
    char hint[24];
    snprintf(hint, sizeof hint, "Line %d", itg_maxi(pane->caret.line, 1));
    if (pane->ask_for_line)
        itg_gui_focus_next();
    pane->ask_for_line = false;

    double line;
    itg_gui_next_width(80);
    itg_typing typing = itg_gui_input("line", hint, pane->line_wanted, sizeof pane->line_wanted);
    itg_gui_tooltip("Go to a line", "Ctrl+G");
    if (typing == ITG_ENTERED) {
        if (itg_parse_number(pane->line_wanted, &line))
            pane->caret.go_to = (int)fmin(fmax(line, 1), INT32_MAX);
        pane->caret.take_keyboard = true;
        pane->line_wanted[0] = 0;
    }
}

static void show_contest(itg_editor *editor, const script_pane *pane, itg_text_draft *draft) {
    itg_error error;
    itg_gui_text(ITG_TONE_WARNING, ITG_ICON_WARNING " Another program has %s this file.",
                 draft->missing ? "removed" : "changed");
    itg_gui_same_line();
    if (itg_gui_button("Save mine over it", ITG_BUTTON, 0))
        itg_editor_check(editor, itg_text_draft_save(draft, pane->folder, true, &error), &error);
    itg_gui_same_line();
    if (itg_gui_button("Drop mine", ITG_BUTTON, 0))
        itg_text_draft_revert(draft, pane->folder);
}

static void show(itg_editor *editor) {
    script_pane *pane = pane_of(editor);
    if (pane->drafts.count == 0) {
        itg_gui_paragraph(ITG_TONE_FAINT, "Double-click a script among the assets, or click an error in the log.");
        return;
    }

    show_tabs(pane);
    itg_gui_align_right(80 + ITG_GUI_ROW + 4);
    show_line_field(pane);
    itg_gui_same_line();
    bool closing = itg_gui_icon_button(ITG_ICON_CLOSE, false, "Close this file");

    itg_text_draft *draft = &pane->drafts.items[pane->current];
    if (draft->contested)
        show_contest(editor, pane, draft);
    itg_gui_push_id((uint64_t)draft->revision);
    if (itg_gui_code_box(draft->path.text, &draft->text, &pane->caret))
        itg_text_draft_typed(draft);
    itg_gui_pop_id();

    if (closing && draft->edited)
        editor->dialog = close_dialog;
    else if (closing)
        close_draft(pane, pane->current);
}

/* Ctrl+S as a command would take the keyboard from the text, and Ctrl+G means something else outside it. */
static bool on_event(itg_editor *editor, const itg_device_event *event) {
    if (event->kind != ITG_KEY_EVENT || !event->down || event->modifiers != ITG_CTRL || editor->dialog ||
        !itg_editor_panel_showing(editor, &itg_script_panel))
        return false;

    script_pane *pane = pane_of(editor);
    if (!pane->caret.typing || pane->drafts.count == 0)
        return false;
    if (event->label == ITG_KEY_S)
        return itg_editor_run(editor, "Save");
    pane->ask_for_line |= event->label == ITG_KEY_G;
    return false;
}

const itg_drawer_panel itg_script_panel = {
    "Script", ITG_ICON_CODE, "Ctrl+4", show, update, on_event, .unsaved = unsaved, .save = save, .abandon = abandon,
};
