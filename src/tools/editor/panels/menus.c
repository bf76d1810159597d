#include "tools/editor/panels/panels.h"

static bool is_checked(const itg_editor *editor, const itg_editor_command *command) {
    return command->checked && command->checked(editor, command->argument);
}

void itg_command_button(itg_editor *editor, const char *name) {
    const itg_editor_command *command = itg_editor_find(editor, name);
    itg_gui_push_name(name);
    itg_gui_disable_begin(!itg_command_enabled(editor, command));
    bool clicked = itg_gui_icon_button(command->icon, is_checked(editor, command), NULL);
    itg_gui_disable_end();
    itg_gui_tooltip(name, itg_command_shortcut(command).text);
    itg_gui_pop_id();
    if (clicked)
        itg_editor_do(editor, command);
}

static void show_item(itg_editor *editor, const itg_editor_command *command) {
    itg_shortcut keys = editor->compact ? (itg_shortcut){""} : itg_command_shortcut(command);
    if (itg_gui_menu_item(command->icon, command->name, keys.text, is_checked(editor, command),
                          itg_command_enabled(editor, command)))
        itg_editor_do(editor, command);
}

void itg_command_item(itg_editor *editor, const char *name) {
    show_item(editor, itg_editor_find(editor, name));
}

static bool first_in_its_menu(const itg_editor *editor, int index) {
    for (int i = 0; i < index; i++)
        if (editor->commands.items[i].menu &&
            strcmp(editor->commands.items[i].menu, editor->commands.items[index].menu) == 0)
            return false;
    return true;
}

/* A phone has no room beside a menu, so a submenu would open under the very finger that asks for it. */
static void show_submenu(itg_editor *editor, const char *title, const char *menu) {
    if (editor->compact) {
        itg_gui_push_name(menu);
        if (itg_gui_fold(title))
            itg_show_menu(editor, menu);
        itg_gui_pop_id();
    } else if (itg_gui_submenu_begin(title)) {
        itg_show_menu(editor, menu);
        itg_gui_submenu_end();
    }
}

void itg_show_menu(itg_editor *editor, const char *menu) {
    size_t length = strlen(menu);
    for (int i = 0; i < editor->commands.count; i++) {
        const itg_editor_command *command = &editor->commands.items[i];
        if (!command->menu || strncmp(command->menu, menu, length) != 0)
            continue;

        if (command->menu[length] == '/' && first_in_its_menu(editor, i))
            show_submenu(editor, command->menu + length + 1, command->menu);
        if (command->menu[length] != 0)
            continue;
        if (command->starts_group)
            itg_gui_separator();
        show_item(editor, command);
    }
}

void itg_show_context_menu(itg_editor *editor, bool in_viewport) {
    static const char *const edits[] = {"Cut", "Copy", "Paste", "Duplicate", "Delete"};
    if (in_viewport) {
        itg_command_item(editor, "Play from here");
        itg_command_item(editor, "Bring the player here");
        itg_gui_separator();
    }

    show_submenu(editor, "Add", "Add");
    if (in_viewport && itg_any_selected(editor))
        show_submenu(editor, "Node", "Node");
    itg_gui_separator();
    for (int i = 0; i < ITG_COUNT(edits); i++)
        itg_command_item(editor, edits[i]);

    if (!in_viewport) {
        itg_gui_separator();
        itg_show_menu(editor, "Node");
    }
}
