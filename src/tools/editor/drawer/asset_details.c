#include "tools/editor/drawer/asset_details.h"

#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"

static void find_users(const itg_editor *editor, itg_asset_details *self) {
    itg_file_list_free(&self->users);
    itg_document_users_of(editor->document, self->path.text, &self->users);
    self->users_revision = itg_document_revision(editor->document);
}

void itg_asset_details_select(itg_asset_details *self, const itg_editor *editor, const char *path) {
    snprintf(self->path.text, sizeof self->path.text, "%s", path);
    find_users(editor, self);
}

void itg_asset_details_refresh(itg_asset_details *self, const itg_editor *editor) {
    bool dragging = editor->pointer.down || editor->tweaking;
    if (!itg_is_file(itg_editor_locate(editor, self->path.text).text))
        self->path.text[0] = 0;
    else if (self->users_revision != itg_document_revision(editor->document) && !dragging)
        find_users(editor, self);
}

static void rename_selected(itg_editor *editor, itg_asset_details *self, const char *to) {
    itg_error error;
    itg_path path;
    snprintf(path.text, sizeof path.text, "%s", to);

    /* Scripts are rewritten on disk, so what is typed in them must be there first. */
    itg_editor_settle(editor);
    if (itg_editor_unsaved(editor) && !itg_editor_save(editor))
        return;
    if (itg_editor_check(editor, itg_document_rename_asset(editor->document, self->path.text, path.text, &error),
                         &error)) {
        itg_editor_reveal(editor, path.text);
        itg_editor_say(editor, ITG_NOTE, "Renamed, and saved");
    }
}

static bool show_choice(const char *label, int *index, const char *const *names) {
    itg_gui_label(label, ITG_TONE_DIM);
    itg_gui_same_line();
    return itg_gui_choice(label, index, names);
}

static void show_image_details(itg_editor *editor, const char *path) {
    int width, height;
    itg_error error;
    itg_sampling sampling;
    if (!itg_editor_measure_image(editor, path, &width, &height))
        return;

    itg_gui_label("Size", ITG_TONE_DIM);
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_PLAIN, "%d \u00d7 %d", width, height);
    if (!itg_image_sampling(editor->engine->library, path, &sampling, &error)) {
        itg_gui_paragraph(ITG_TONE_PROBLEM, "%s", error.message);
        return;
    }

    int filter = (int)sampling.filter, wrap = (int)sampling.wrap;
    bool changed = show_choice("Filter", &filter, itg_filter_names);
    changed |= show_choice("Wrap", &wrap, itg_wrap_names);
    sampling = (itg_sampling){(itg_image_filter)filter, (itg_wrap)wrap};
    if (changed)
        itg_editor_check(editor, itg_editor_set_sampling(editor, path, sampling, &error), &error);
}

void itg_asset_details_show(itg_asset_details *self, itg_editor *editor) {
    const char *path = self->path.text;
    if (!*path) {
        itg_gui_paragraph(ITG_TONE_FAINT, "Drag a file into the level, or onto a field of the inspector.");
        return;
    }
    if (itg_asset_is(path, "level")) {
        if (itg_gui_button(ITG_ICON_LEVEL " Open this level", ITG_BUTTON, 0))
            itg_editor_open_file(editor, path);
        return;
    }

    itg_gui_push_name(path);
    const char *typed = itg_gui_text_field("path", "Path", path);
    itg_gui_tooltip("Type another path to rename or move it. Whatever names it follows, and the game is saved.", NULL);
    itg_gui_pop_id();
    if (typed)
        rename_selected(editor, self, typed);

    show_image_details(editor, path);
    itg_gui_text(ITG_TONE_FAINT, self->users.count > 0 ? " Used by" : " No file names it");
    itg_each (user, &self->users)
        if (itg_gui_show_row(*user, (itg_gui_row){itg_asset_kind_of(*user)->icon, *user}))
            itg_editor_open_file(editor, *user);
}
