/* The log: what the game has printed and what has gone wrong, each error leading to its line. */
#include "core/base/text.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"

typedef struct {
    bool hidden[ITG_PROBLEM + 1];
    char query[96];
    itg_indices shown;
} log_view;

static void release(void *state) {
    itg_array_free(&((log_view *)state)->shown);
}

static const itg_editor_part part = {sizeof(log_view), release};

static const struct {
    const char *icon, *plural;
    itg_tone tone;
} severities[] = {
    [ITG_NOTE] = {ITG_ICON_INFO, "What the game prints", ITG_TONE_PLAIN},
    [ITG_WARNING] = {ITG_ICON_WARNING, "Warnings", ITG_TONE_WARNING},
    [ITG_PROBLEM] = {ITG_ICON_PROBLEM, "Errors", ITG_TONE_PROBLEM},
};

/* ---- From a message to its line ---- */

/* The longest of the game's paths that ends at `end`. Paths may hold spaces, and may follow the game's own folder. */
static bool path_before(const itg_editor *editor, const char *message, const char *end, itg_path *path) {
    for (const char *start = message; start < end; start++) {
        if (start > message && !strchr(" \t\n/'\"(<", start[-1]))
            continue;

        snprintf(path->text, sizeof path->text, "%.*s", (int)(end - start), start);
        if (itg_path_stays_inside(path->text) && itg_is_file(itg_editor_locate(editor, path->text).text))
            return true;
    }
    return false;
}

bool itg_editor_follow_message(itg_editor *editor, const char *message) {
    for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
        itg_path path;
        double line;
        if (colon[1] >= '1' && colon[1] <= '9' && itg_parse_number(colon + 1, &line) && line < INT32_MAX &&
            path_before(editor, message, colon, &path))
            return itg_editor_edit_text(editor, path.text, (int)line);
    }
    return false;
}

static const char *latest_error(const itg_editor *editor) {
    const char *problem = itg_app_latest_problem(editor->app);
    return problem ? problem : itg_app_error(editor->app);
}

static bool has_error(const itg_editor *editor) {
    return latest_error(editor) != NULL;
}

static void go_to_error(itg_editor *editor, int unused) {
    (void)unused;
    itg_editor_set_open(editor, true);
    if (!itg_editor_follow_message(editor, latest_error(editor)))
        itg_editor_show_panel(editor, &itg_log_panel);
}

/* ---- The panel ---- */

static void copy_shown(const itg_editor *editor, const log_view *view) {
    itg_buffer text = {0};
    itg_each (index, &view->shown)
        itg_append_format(&text, "%s\n", editor->engine->log.entries.items[*index].text);
    itg_platform_set_clipboard(itg_app_platform(editor->app), itg_buffer_text(&text));
    itg_array_free(&text);
}

static void show_filters(const itg_log *log, log_view *view) {
    for (int severity = ITG_PROBLEM; severity >= ITG_NOTE; severity--) {
        int count = 0;
        itg_each (entry, &log->entries)
            count += (int)entry->severity == severity;

        char title[48];
        snprintf(title, sizeof title, "%s %d###%d", severities[severity].icon, count, severity);
        if (itg_gui_button(title, view->hidden[severity] ? ITG_FLAT_BUTTON : ITG_BUTTON, 0))
            view->hidden[severity] = !view->hidden[severity];
        itg_gui_tooltip(severities[severity].plural, NULL);
        itg_gui_same_line();
    }
    itg_gui_next_width(180);
    itg_gui_input("query", ITG_ICON_SEARCH " Search", view->query, sizeof view->query);

    view->shown.count = 0;
    for (int i = 0; i < log->entries.count; i++)
        if (!view->hidden[log->entries.items[i].severity] && itg_find_letters(log->entries.items[i].text, view->query))
            itg_push(&view->shown, i);
}

/* Returns whether it was clicked. */
static bool show_entry(const itg_log_entry *entry) {
    char line[400], repeats[24];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(entry->text, "\n"), entry->text);
    snprintf(repeats, sizeof repeats, "\u00d7 %d", entry->repeats + 1);

    itg_gui_row row = {severities[entry->severity].icon, line, entry->repeats > 0 ? repeats : NULL,
                       severities[entry->severity].tone};
    bool clicked = itg_gui_show_row("entry", row);
    if (strcmp(line, entry->text) != 0 || itg_gui_text_width(line) > itg_gui_last_item().area.width - 80)
        itg_gui_tooltip(entry->text, NULL);
    return clicked;
}

static void show(itg_editor *editor) {
    log_view *view = itg_editor_state(editor, &part);
    itg_log *log = &editor->engine->log;
    show_filters(log, view);
    itg_gui_align_right(2 * ITG_GUI_ROW + 4);
    if (itg_gui_icon_button(ITG_ICON_COPY, false, "Copy what is shown"))
        copy_shown(editor, view);
    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_TRASH, false, "Clear the log")) {
        itg_log_clear(log);
        view->shown.count = 0;
    }

    const char *clicked = NULL;
    itg_gui_scroll_begin("entries", itg_v2(0, 0));
    itg_gui_list list = itg_gui_list_begin(view->shown.count, ITG_GUI_ROW);
    for (int i = list.first; i < list.end; i++) {
        const itg_log_entry *entry = &log->entries.items[view->shown.items[i]];
        itg_gui_push_id((uint64_t)i);
        clicked = show_entry(entry) ? entry->text : clicked;
        itg_gui_pop_id();
    }
    itg_gui_list_end(list);
    itg_gui_gap(0);
    itg_gui_follow_end();
    itg_gui_scroll_end();

    if (clicked)
        itg_editor_follow_message(editor, clicked);
}

static const itg_editor_command commands[] = {
    {"Go to the last error", "Tools", ITG_ICON_BUG, "F8", go_to_error, .enabled = has_error, .while_typing = true,
     .while_closed = true},
    {0},
};

const itg_drawer_panel itg_log_panel = {"Log", ITG_ICON_INFO, "Ctrl+3", show, .commands = commands};
