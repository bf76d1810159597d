/* Choosing from a list by typing: the command palette, the lists of levels and prefabs, and popups of names. */
#include "core/base/text.h"
#include "sim/document/files.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/placing.h"

enum { MOST_ROWS = 12, POPUP_WIDTH = 250 };

typedef struct {
    char query[128];
    int current;
    itg_indices found;
    itg_file_list files;
    const itg_options *options; /* only while it is shown in a popup, rather than as a dialog */
} palette;

static void release(void *state) {
    palette *list = state;
    itg_array_free(&list->found);
    itg_file_list_free(&list->files);
}

static const itg_editor_part part = {sizeof(palette), release};

static void dismiss(itg_editor *editor, const palette *list) {
    if (list->options)
        itg_gui_close_popup();
    else
        editor->dialog = NULL;
}

/* Returns whether Enter was pressed. */
static bool show_query(itg_editor *editor, palette *list, const char *hint) {
    if (itg_gui_just_opened()) {
        list->query[0] = 0;
        list->current = 0;
        itg_gui_focus_next();
    }

    itg_gui_next_width(list->options ? POPUP_WIDTH : 0);
    itg_typing typing = itg_gui_input("query", hint, list->query, sizeof list->query);
    if (typing == ITG_TYPED)
        list->current = 0;
    if (itg_gui_key_pressed(ITG_KEY_ESCAPE) || (!itg_gui_just_opened() && itg_gui_clicked_outside()))
        dismiss(editor, list);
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
        if (list->options)
            itg_gui_tooltip(list->options->items[list->found.items[i]].doc, NULL);
        itg_gui_pop_id();
    }
    if (count == 0)
        itg_gui_text(ITG_TONE_FAINT, "  Nothing matches");
    itg_gui_scroll_end();

    if (chosen >= 0 || entered)
        dismiss(editor, list);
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
    const char *name = list->files.items[index];
    if (strcmp(name, itg_document_level(editor->document)) == 0)
        *note = (itg_shortcut){"open"};
    else if (itg_name(name) == itg_document_settings(editor->document).start)
        *note = (itg_shortcut){"the start"};
    return (itg_gui_row){ITG_ICON_LEVEL, name};
}

static void find_files(palette *list) {
    list->found.count = 0;
    for (int wanted = 0; wanted < ITG_NO_MATCH; wanted++)
        for (int i = 0; i < list->files.count; i++)
            if (itg_match_rank(list->files.items[i], list->query) == wanted)
                itg_push(&list->found, i);
}

void itg_open_level_dialog(itg_editor *editor) {
    palette *list = itg_editor_state(editor, &part);
    const char *folder = itg_library_folder(editor->engine->library);
    if (itg_gui_just_opened() && folder) {
        itg_file_list_free(&list->files);
        list->files = itg_level_names(folder);
    }

    bool entered = show_query(editor, list, ITG_ICON_SEARCH " Open a level. Unsaved changes to this one are kept");
    find_files(list);
    int chosen = show_found(editor, list, entered, level_row);
    if (chosen >= 0)
        itg_editor_open_level(editor, list->files.items[chosen]);
}

static void add_once(itg_file_list *files, const char *path) {
    itg_each (known, files)
        if (strcmp(*known, path) == 0)
            return;
    itg_push(files, itg_copy_text(path));
}

/* Those on disk, and those of this level that have yet to be saved. */
static void list_prefabs(const itg_editor *editor, itg_file_list *prefabs) {
    const char *folder = itg_library_folder(editor->engine->library);
    itg_file_list names = folder ? itg_folder_list(itg_path_join(folder, "prefabs").text) : (itg_file_list){0};
    itg_file_list_free(prefabs);
    itg_each (name, &names)
        if (itg_has_suffix(*name, ".json"))
            add_once(prefabs, itg_path_join("prefabs", *name).text);
    itg_file_list_free(&names);

    itg_each (piece, &editor->stage.pieces)
        if (json_is_string(json_object_get(piece->data, "prefab")))
            add_once(prefabs, json_string_value(json_object_get(piece->data, "prefab")));
}

static itg_gui_row prefab_row(const itg_editor *editor, const palette *list, int index, itg_shortcut *note) {
    (void)editor, (void)note;
    return (itg_gui_row){ITG_ICON_PREFAB, list->files.items[index]};
}

void itg_add_prefab_dialog(itg_editor *editor) {
    palette *list = itg_editor_state(editor, &part);
    if (itg_gui_just_opened())
        list_prefabs(editor, &list->files);

    bool entered = show_query(editor, list, ITG_ICON_SEARCH " Add an instance of a prefab");
    find_files(list);
    int chosen = show_found(editor, list, entered, prefab_row);
    if (chosen >= 0)
        itg_editor_place(editor, json_pack("{ss}", "prefab", list->files.items[chosen]), itg_editor_spot(editor));
}

static itg_gui_row option_row(const itg_editor *editor, const palette *list, int index, itg_shortcut *note) {
    (void)editor;
    const itg_option *option = &list->options->items[index];
    if (option->is_current)
        *note = (itg_shortcut){"in use"};
    return (itg_gui_row){.text = option->name};
}

int itg_show_options(itg_editor *editor, const char *hint, const itg_options *options) {
    palette *list = itg_editor_state(editor, &part);
    list->options = options;
    bool entered = show_query(editor, list, hint);

    list->found.count = 0;
    for (int wanted = 0; wanted < ITG_NO_MATCH; wanted++)
        for (int i = 0; i < options->count; i++)
            if (itg_match_rank(options->items[i].name, list->query) == wanted)
                itg_push(&list->found, i);

    int chosen = show_found(editor, list, entered, option_row);
    list->options = NULL;
    return chosen;
}
