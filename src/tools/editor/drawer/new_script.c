/* The dialog that makes a behaviour or a tool. */
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"
#include "tools/editor/panels/dialogs.h"

typedef struct {
    char name[96];
    bool tool;
    itg_error error;
} form;

static const itg_editor_part part = {sizeof(form)};

static void new_script_dialog(itg_editor *editor) {
    enum { CANCEL, CREATE };
    form *self = itg_editor_state(editor, &part);
    itg_dialog_title(ITG_ICON_CODE, "New script");
    if (itg_gui_just_opened())
        itg_gui_focus_next();
    itg_gui_next_width(0);
    itg_gui_input("name", "Name", self->name, sizeof self->name);
    itg_gui_checkbox("A tool, which adds commands to the editor", &self->tool);
    if (self->error.message[0])
        itg_gui_paragraph(ITG_TONE_PROBLEM, "%s", self->error.message);

    itg_path path;
    int answer = itg_dialog_buttons((const char *const[]){"Cancel", "Create", NULL});
    if (answer == CANCEL || itg_gui_key_pressed(ITG_KEY_ESCAPE))
        editor->dialog = NULL;
    if (answer == CREATE && itg_editor_create_script(editor, self->name, self->tool, &path, &self->error)) {
        editor->dialog = NULL;
        itg_editor_reveal(editor, path.text);
        itg_editor_edit_text(editor, path.text, 1);
    }
}

void itg_editor_ask_for_script(itg_editor *editor, int unused) {
    (void)unused;
    form *self = itg_editor_state(editor, &part);
    *self = (form){0};
    editor->dialog = new_script_dialog;
}
