#include "tools/editor/commands.h"

#include "core/base/text.h"
#include "device/platform/browser.h"
#include "tools/editor/tools/tools.h"

static const itg_editor_command *const tables[] = {
    itg_file_commands,   itg_edit_commands, itg_add_commands, itg_node_commands,
    itg_select_commands, itg_view_commands, itg_3d_commands,  itg_play_commands,
};

void itg_editor_add_commands(itg_editor *editor, const itg_editor_command *table) {
    for (; table && table->name; table++)
        itg_push(&editor->commands, *table);
}

void itg_editor_remove_commands(itg_editor *editor, void (*run)(itg_editor *editor, int argument)) {
    for (int i = editor->commands.count - 1; i >= 0; i--)
        if (editor->commands.items[i].run == run)
            itg_remove(&editor->commands, i);
}

void itg_editor_list_commands(itg_editor *editor) {
    if (itg_in_browser())
        itg_editor_add_commands(editor, itg_browser_commands);
    for (int i = 0; i < ITG_COUNT(tables); i++)
        itg_editor_add_commands(editor, tables[i]);
    itg_editor_add_tool_commands(editor);
}

const itg_editor_command *itg_editor_find(const itg_editor *editor, const char *name) {
    const itg_editor_command *command = editor->commands.items;
    while (strcmp(command->name, name) != 0) {
        command++;
        assert(command < editor->commands.items + editor->commands.count);
    }
    return command;
}

bool itg_command_enabled(const itg_editor *editor, const itg_editor_command *command) {
    return !command->enabled || command->enabled(editor);
}

bool itg_editor_do(itg_editor *editor, const itg_editor_command *command) {
    if (!command->passive)
        itg_editor_settle(editor);
    if (editor->open)
        itg_editor_refresh(editor);
    if (!itg_command_enabled(editor, command))
        return false;

    command->run(editor, command->argument);
    if (editor->open)
        itg_editor_refresh(editor);
    return true;
}

bool itg_editor_run(itg_editor *editor, const char *name) {
    return itg_editor_do(editor, itg_editor_find(editor, name));
}

/* ---- Keys ---- */

static itg_shortcut first_shortcut(const char *keys) {
    itg_shortcut shortcut;
    snprintf(shortcut.text, sizeof shortcut.text, "%.*s", (int)strcspn(keys, " "), keys);
    return shortcut;
}

itg_shortcut itg_command_shortcut(const itg_editor_command *command) {
    static const char *const signs[][2] = {
        {"Shift+Slash", "?"},   {"Slash", "/"},      {"Period", "."},       {"Comma", ","},
        {"Equals", "="},        {"Minus", "-"},      {"Grave", "`"},        {"Left_Bracket", "["},
        {"Right_Bracket", "]"}, {"Page_Up", "PgUp"}, {"Page_Down", "PgDn"}, {"Escape", "Esc"},
    };
    itg_shortcut shortcut = first_shortcut(command->keys ? command->keys : "");
    for (int i = 0; i < ITG_COUNT(signs); i++) {
        char *name = strstr(shortcut.text, signs[i][0]);
        if (name)
            memcpy(name, signs[i][1], strlen(signs[i][1]) + 1);
    }
    return shortcut;
}

static bool has_shortcut(const char *keys, const char *pressed) {
    for (; keys; keys = strchr(keys + 1, ' '))
        if (itg_same_letters(first_shortcut(keys + (*keys == ' ')).text, pressed))
            return true;
    return false;
}

const itg_editor_command *itg_editor_command_for(const itg_editor *editor, const itg_device_event *event) {
    const char *key = event->kind == ITG_KEY_EVENT && event->down ? itg_key_name(event->label) : NULL;
    if (!key)
        return NULL;

    itg_shortcut pressed;
    snprintf(pressed.text, sizeof pressed.text, "%s%s%s%s", event->modifiers & ITG_CTRL ? "Ctrl+" : "",
             event->modifiers & ITG_ALT ? "Alt+" : "", event->modifiers & ITG_SHIFT ? "Shift+" : "", key);
    itg_each (command, &editor->commands)
        if (has_shortcut(command->keys, pressed.text) && (editor->open || command->while_closed) &&
            itg_command_enabled(editor, command))
            return command;
    return NULL;
}

bool itg_editor_press(itg_editor *editor, const itg_device_event *event) {
    const itg_editor_command *command = itg_editor_command_for(editor, event);
    if (command && (!event->repeat || command->repeats))
        itg_editor_do(editor, command);

    /* Ctrl+S with nothing to save must not reach a game that walks with S. */
    bool is_letter = event->label >= ITG_KEY_A && event->label <= ITG_KEY_Z;
    return command || (editor->open && is_letter && event->modifiers & ITG_CTRL);
}

/* ---- Searching ---- */

static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

const char *itg_find_letters(const char *text, const char *part) {
    assert(text && part);
    for (;; text++) {
        int i = 0;
        while (part[i] && lower(text[i]) == lower(part[i]))
            i++;
        if (!part[i])
            return text;
        if (!*text)
            return NULL;
    }
}

int itg_match_rank(const char *name, const char *query) {
    const char *found = itg_find_letters(name, query);
    if (found != NULL)
        return found == name ? 0 : strchr(" _/", found[-1]) ? 1 : 2;

    for (; *name && *query; name++)
        query += lower(*name) == lower(*query);
    return *query ? ITG_NO_MATCH : 3;
}

void itg_editor_search_commands(const itg_editor *editor, const char *query, itg_indices *found) {
    found->count = 0;
    for (int wanted = 0; wanted < ITG_NO_MATCH; wanted++)
        for (int i = 0; i < editor->commands.count; i++)
            if (itg_match_rank(editor->commands.items[i].name, query) == wanted &&
                itg_command_enabled(editor, &editor->commands.items[i]))
                itg_push(found, i);
}

bool itg_any_selected(const itg_editor *editor) {
    return editor->selection.count > 0;
}

bool itg_any_node_selected(const itg_editor *editor) {
    if (editor->viewport.now.mode == ITG_NODE_HANDLE)
        itg_each (key, &editor->selection)
            if (key->kind == ITG_NODE_HANDLE)
                return true;
    return false;
}

bool itg_one_selected(const itg_editor *editor) {
    return editor->owners.count == 1;
}
