/* Dialogs that choose from a list by typing: the command palette, and the list of levels. */
#include "sim/document/files.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/panels/panels.h"

enum { MOST_ROWS = 12 };

typedef struct {
    char query[128];
    int current;
    itg_indices found;
    itg_file_list levels;
} palette;

static void release(void *state) {
    palette *list = state;
    itg_array_free(&list->found);
    itg_file_list_free(&list->levels);
}

static const itg_editor_part part = {sizeof(palette), release};

/* Returns whether Enter was pressed. */
static bool show_query(itg_editor *editor, palette *list, const char *hint) {
    if (itg_gui_just_opened()) {
        list->query[0] = 0;
        list->current = 0;
        itg_gui_focus_next();
    }

    itg_gui_next_width(0);
    itg_typing typing = itg_gui_input("query", hint, list->query, sizeof list->query);
    if (typing == ITG_TYPED)
        list->current = 0;
    if (itg_gui_key_pressed(ITG_KEY_ESCAPE) || (!itg_gui_just_opened() && itg_gui_clicked_outside()))
        editor->dialog = NULL;
    return typing == ITG_ENTERED;
}

/* Returns the chosen one of `found`, or -1. */
static int show_found(itg_editor *editor, palette *list, bool entered,
                      itg_gui_row (*row_of)(const itg_editor *editor, const palette *list, int index,
                                            itg_shortcut *note)) {
    int count = list->found.count, step = itg_gui_key_pressed(ITG_KEY_DOWN) - itg_gui_key_pressed(ITG_KEY_UP);
    list->current = count > 0 ? (list->current + step + count) % count : 0;
    int chosen = entered && count > 0 ? list->found.items[list->current] : -1;

    int rows = itg_mini(MOST_ROWS, (int)(itg_gui_screen_size().y * 0.6f / ITG_GUI_ROW));
    itg_gui_scroll_begin("found", itg_v2(0, (float)(itg_maxi(itg_mini(count, rows), 1) * ITG_GUI_ROW)));
    if (step != 0 || itg_gui_key_pressed(ITG_KEY_BACKSPACE) || itg_gui_just_opened())
        itg_gui_scroll_to((float)(list->current * ITG_GUI_ROW), (float)((list->current + 1) * ITG_GUI_ROW));
    for (int i = 0; i < count; i++) {
        itg_shortcut note = {0};
        itg_gui_row row = row_of(editor, list, list->found.items[i], &note);
        row.selected = i == list->current;
        row.note = note.text;
        itg_gui_push_id((uint64_t)i);
        if (itg_gui_show_row("row", row))
            chosen = list->found.items[i];
        itg_gui_pop_id();
    }
    if (count == 0)
        itg_gui_text(ITG_TONE_FAINT, "  Nothing matches");
    itg_gui_scroll_end();

    if (chosen >= 0 || entered)
        editor->dialog = NULL;
    return chosen;
}

static itg_gui_row command_row(const itg_editor *editor, const palette *list, int index, itg_shortcut *note) {
    const itg_editor_command *command = &editor->commands.items[index];
    (void)list;
    *note = itg_command_shortcut(command);
    return (itg_gui_row){command->icon ? command->icon : "", command->name};
}

void itg_palette_dialog(itg_editor *editor) {
    palette *list = itg_editor_state(editor, &part);
    bool entered = show_query(editor, list, ITG_ICON_SEARCH " Type a command");
    itg_editor_search_commands(editor, list->query, &list->found);

    int chosen = show_found(editor, list, entered, command_row);
    if (chosen >= 0)
        itg_editor_do(editor, &editor->commands.items[chosen]);
}

static itg_gui_row level_row(const itg_editor *editor, const palette *list, int index, itg_shortcut *note) {
    const char *name = list->levels.items[index];
    if (strcmp(name, itg_document_level(editor->document)) == 0)
        *note = (itg_shortcut){"open"};
    else if (itg_name(name) == itg_document_settings(editor->document).start)
        *note = (itg_shortcut){"the start"};
    return (itg_gui_row){ITG_ICON_LEVEL, name};
}

void itg_open_level_dialog(itg_editor *editor) {
    palette *list = itg_editor_state(editor, &part);
    const char *folder = itg_library_folder(editor->engine->library);
    if (itg_gui_just_opened() && folder) {
        itg_file_list_free(&list->levels);
        list->levels = itg_level_names(folder);
    }

    bool entered = show_query(editor, list, ITG_ICON_SEARCH " Open a level. Unsaved changes to this one are kept");
    list->found.count = 0;
    for (int i = 0; i < list->levels.count; i++)
        if (itg_find_letters(list->levels.items[i], list->query))
            itg_push(&list->found, i);

    int chosen = show_found(editor, list, entered, level_row);
    if (chosen >= 0)
        itg_editor_open_level(editor, list->levels.items[chosen]);
}
