/* The Lua console, and the commands that it and the game's tools/ scripts add to the editor. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "runtime/script/tool.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"

enum { MOST_LINES = 1000, LONGEST_LINE = 4000 };

#define LOOK_SECONDS 0.5

typedef struct {
    itg_tool *tool;
    uint64_t tools_stamp; /* of the scripts in tools/ as they were last run */
    double look_at;
    int listed; /* how many of the tool's commands the editor has */

    itg_console_lines lines;
    char typed[1024], set_aside[1024]; /* the second waits while older lines are recalled */
    itg_file_list history;
    int recalled; /* an index of the history, or its count */
    bool focused, typing;
} console;

static void clear_lines(console *self) {
    itg_each (line, &self->lines)
        itg_free(line->text);
    itg_array_free(&self->lines);
}

static void release(void *state) {
    console *self = state;
    itg_tool_free(self->tool);
    clear_lines(self);
    itg_file_list_free(&self->history);
}

static const itg_editor_part part = {sizeof(console), release};

static console *console_of(itg_editor *editor) {
    console *self = itg_editor_state(editor, &part);
    if (!self->tool)
        self->tool = itg_tool_new(editor->engine, itg_app_tool_host(editor->app, NULL));
    return self;
}

const itg_console_lines *itg_editor_console_lines(itg_editor *editor) {
    return &console_of(editor)->lines;
}

static void add_lines(console *self, itg_tone tone, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        itg_buffer line = {0};
        itg_append_format(&line, "%.*s%s", length > LONGEST_LINE ? LONGEST_LINE : (int)length, text,
                          length > LONGEST_LINE ? "..." : "");
        text += length + (text[length] != 0);

        if (self->lines.count == MOST_LINES) {
            itg_free(self->lines.items[0].text);
            itg_remove(&self->lines, 0);
        }
        itg_push(&self->lines, (itg_console_line){tone, itg_copy_text(itg_buffer_text(&line))});
        itg_array_free(&line);
    }
}

/* Frees the output. */
static void report(console *self, itg_buffer *output, bool ran, const itg_error *error) {
    add_lines(self, ITG_TONE_PLAIN, itg_buffer_text(output));
    if (!ran)
        add_lines(self, ITG_TONE_PROBLEM, error->message);
    itg_array_free(output);
}

/* ---- Commands ---- */

static void run_command(itg_editor *editor, int index) {
    console *self = console_of(editor);
    itg_buffer output = {0};
    itg_error error;
    bool ran = itg_tool_run_command(self->tool, index, editor->owners.items, editor->owners.count, &output, &error);
    if (!ran)
        itg_editor_say(editor, ITG_PROBLEM, "%s", error.message);
    else if (output.count > 0)
        itg_editor_say(editor, ITG_NOTE, "%.*s", (int)strcspn(output.items, "\n"), output.items);
    report(self, &output, ran, &error);
}

static void list_new_commands(itg_editor *editor, console *self) {
    for (; self->listed < itg_tool_command_count(self->tool); self->listed++) {
        itg_editor_command command = {itg_tool_command_name(self->tool, self->listed),
                                      "Tools",
                                      ITG_ICON_BOLT,
                                      NULL,
                                      run_command,
                                      self->listed,
                                      .starts_group = self->listed == 0};
        itg_editor_add_commands(editor, (itg_editor_command[]){command, {0}});
    }
}

static void run_tool_scripts(itg_editor *editor, console *self, const char *folder, const itg_file_list *names) {
    itg_editor_remove_commands(editor, run_command);
    itg_tool_forget_commands(self->tool);
    self->listed = 0;

    itg_each (name, names) {
        itg_buffer output = {0};
        itg_error error;
        bool ran = !itg_has_suffix(*name, ".lua") ||
                   itg_tool_load_commands(self->tool, itg_path_join(folder, *name).text, &output, &error);
        if (!ran)
            itg_editor_say(editor, ITG_PROBLEM, "%s", error.message);
        report(self, &output, ran, &error);
    }
}

static void follow_tool_scripts(itg_editor *editor, console *self) {
    itg_path folder = itg_editor_locate(editor, "tools");
    itg_file_list names = itg_is_folder(folder.text) ? itg_folder_own_files(folder.text) : (itg_file_list){0};
    uint64_t stamp = 0;
    itg_each (name, &names)
        if (itg_has_suffix(*name, ".lua"))
            stamp = itg_hash(*name, strlen(*name), stamp ^ itg_file_stamp(itg_path_join(folder.text, *name).text));

    if (stamp != self->tools_stamp)
        run_tool_scripts(editor, self, folder.text, &names);
    self->tools_stamp = stamp;
    self->look_at = editor->time + LOOK_SECONDS;
    itg_file_list_free(&names);
}

/* The list of commands changes only here, where nothing is going through it. */
static void update(itg_editor *editor, double seconds) {
    (void)seconds;
    if (!editor->open)
        return;

    console *self = console_of(editor);
    if (editor->time >= self->look_at && !editor->dialog && !editor->pointer.down && !editor->tweaking)
        follow_tool_scripts(editor, self);
    list_new_commands(editor, self);
    self->focused &= itg_editor_panel_showing(editor, &itg_console_panel);
}

/* ---- Typing ---- */

void itg_editor_evaluate(itg_editor *editor, const char *line) {
    console *self = console_of(editor);
    if (self->history.count == 0 || strcmp(itg_last(&self->history), line) != 0)
        itg_push(&self->history, itg_copy_text(line));
    self->recalled = self->history.count;

    itg_buffer output = {0};
    itg_append_format(&output, "> %s", line);
    add_lines(self, ITG_TONE_DIM, output.items);
    itg_buffer_truncate(&output, 0);

    itg_error error;
    itg_editor_settle(editor);
    report(self, &output, itg_tool_evaluate(self->tool, line, &output, &error), &error);
    itg_editor_refresh(editor);
}

static void recall(console *self, int step) {
    int wanted = self->recalled + step, newest = self->history.count;
    if (step == 0 || wanted < 0 || wanted > newest)
        return;

    if (self->recalled == newest)
        memcpy(self->set_aside, self->typed, sizeof self->typed);
    snprintf(self->typed, sizeof self->typed, "%s", wanted == newest ? self->set_aside : self->history.items[wanted]);
    self->recalled = wanted;
}

static void show_lines(itg_editor *editor, const console *self) {
    if (self->lines.count == 0)
        itg_gui_paragraph(ITG_TONE_FAINT, "Lua, in the running game. Try itg.find(\"player\").position");

    itg_each (line, &self->lines) {
        itg_gui_paragraph(line->tone, "%s", line->text);
        if (line->tone == ITG_TONE_PROBLEM && itg_gui_last_item().hovered && itg_gui_clicked())
            itg_editor_follow_message(editor, line->text);
    }
    itg_gui_follow_end();
}

static void show(itg_editor *editor) {
    console *self = console_of(editor);
    itg_gui_scroll_begin("lines", itg_v2(0, -(ITG_GUI_ROW + 4)));
    itg_gui_code_begin();
    show_lines(editor, self);
    itg_gui_code_end();
    itg_gui_scroll_end();

    if (!self->focused)
        itg_gui_focus_next();
    itg_gui_next_width(-(ITG_GUI_ROW + 4));
    itg_typing typing =
        itg_gui_input("line", "An expression or a statement. Up recalls the last.", self->typed, sizeof self->typed);
    self->focused = typing != ITG_ENTERED;
    self->typing = itg_gui_last_item().active;
    if (self->typing)
        recall(self, itg_gui_key_pressed(ITG_KEY_DOWN) - itg_gui_key_pressed(ITG_KEY_UP));
    if (typing == ITG_ENTERED && self->typed[0]) {
        itg_editor_evaluate(editor, self->typed);
        self->typed[0] = 0;
    }

    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_TRASH, false, "Clear the console"))
        clear_lines(self);
}

/* The key that opens the console is not typed into it, and closes it again while the line is empty. */
static bool on_event(itg_editor *editor, const itg_device_event *event) {
    bool is_key = event->kind == ITG_KEY_EVENT && event->down && event->label == ITG_KEY_GRAVE && !event->modifiers;
    bool is_sign = event->kind == ITG_TEXT_TYPED && strcmp(event->text, "`") == 0;
    if (!(is_key || is_sign) || !itg_editor_panel_showing(editor, &itg_console_panel))
        return false;

    const console *self = console_of(editor);
    if (!self->typing || self->typed[0])
        return false;
    if (is_key)
        editor->preferences.drawer = false;
    return true;
}

const itg_drawer_panel itg_console_panel = {"Console", ITG_ICON_TERMINAL, "Grave Ctrl+2", show, update, on_event};
