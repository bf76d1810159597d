/* The live `self` of every behaviour, and itg.state. */
#include "runtime/script/script.h"
#include "tools/editor/drawer/drawer.h"

enum { LIST_WIDTH = 260, KEY_WIDTH = 200, INDENT = 14 };

typedef struct {
    itg_node watched; /* none for itg.state */
    int selection_seen;
    ITG_ARRAY(itg_node) nodes;
    itg_map unfolded; /* by a hash of the keys that lead to a table */
    itg_buffer text;
} state_view;

static void release(void *state) {
    state_view *view = state;
    itg_array_free(&view->nodes);
    itg_map_free(&view->unfolded);
    itg_array_free(&view->text);
}

static const itg_editor_part part = {sizeof(state_view), release};

static const itg_script *script_of(const itg_editor *editor, itg_node node) {
    return itg_get(editor->world, node, &itg_script_type);
}

static void follow_selection(const itg_editor *editor, state_view *view) {
    if (view->selection_seen == editor->selection_version)
        return;

    view->selection_seen = editor->selection_version;
    itg_node selected =
        editor->owners.count > 0 ? itg_node_with_id(editor->world, editor->owners.items[0]) : ITG_NO_NODE;
    if (script_of(editor, selected))
        view->watched = selected;
}

static void show_behaviour(const itg_editor *editor, state_view *view, itg_node node) {
    itg_gui_row row = {ITG_ICON_TREE, "itg.state", .selected = node.slot == view->watched.slot};
    if (node.slot) {
        const char *name = itg_node_name(editor->world, node);
        row.icon = ITG_ICON_CODE;
        row.text = *name ? name : "node";
        row.note = itg_path_name(itg_text(editor->world, script_of(editor, node)->file));
    }

    itg_gui_push_id(node.slot);
    if (itg_gui_show_row("behaviour", row))
        view->watched = node;
    itg_gui_pop_id();
}

static void show_behaviours(const itg_editor *editor, state_view *view) {
    view->nodes.count = 0;
    itg_push(&view->nodes, ITG_NO_NODE);
    for (itg_node node = ITG_NO_NODE; (node = itg_next_below(editor->world, node, ITG_NO_NODE)).slot;)
        if (script_of(editor, node))
            itg_push(&view->nodes, node);

    itg_gui_list list = itg_gui_list_begin(view->nodes.count, ITG_GUI_ROW);
    for (int i = list.first; i < list.end; i++)
        show_behaviour(editor, view, view->nodes.items[i]);
    itg_gui_list_end(list);
}

static int append_to(const char *bytes, size_t size, void *buffer) {
    itg_append(buffer, bytes, size);
    return 0;
}

/* Six digits are all that can be read of a number that keeps changing. */
static const char *summary(state_view *view, const json_t *value) {
    itg_buffer_truncate(&view->text, 0);
    json_dump_callback(value, append_to, &view->text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    return itg_buffer_text(&view->text);
}

static void show_members(state_view *view, json_t *table, uint64_t trail, int depth);

static void show_member(state_view *view, const char *key, json_t *value, uint64_t trail, int depth) {
    trail = (trail * 31 + itg_name(key)) | 1;
    bool is_table = json_object_size(value) + json_array_size(value) > 0;
    bool unfolded = is_table && itg_map_number(&view->unfolded, trail, false);
    float width = itg_gui_room().width, keys = itg_min(KEY_WIDTH, floorf(width / 2));

    itg_gui_push_id(trail);
    const char *arrow = unfolded ? ITG_ICON_EXPANDED : ITG_ICON_COLLAPSED;
    itg_gui_row row = {is_table ? arrow : "", key, NULL, ITG_TONE_DIM, (float)(depth * INDENT), width - keys};
    if (itg_gui_show_row("member", row) && is_table)
        itg_map_put(&view->unfolded, trail)->number = !unfolded;
    itg_gui_pop_id();

    itg_rect area = itg_gui_last_item().area;
    if (unfolded)
        show_members(view, value, trail, depth + 1);
    else
        itg_gui_paint_fitted((itg_rect){area.x + keys, area.y, area.width - keys, area.height},
                             is_table ? ITG_TONE_FAINT : ITG_TONE_PLAIN, summary(view, value));
}

static void show_members(state_view *view, json_t *table, uint64_t trail, int depth) {
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (table, key, value)
        show_member(view, key, value, trail, depth);
    json_array_foreach (table, index, value) {
        char number[24];
        snprintf(number, sizeof number, "%zu", index + 1);
        show_member(view, number, value, trail, depth);
    }
}

static void show(itg_editor *editor) {
    state_view *view = itg_editor_state(editor, &part);
    follow_selection(editor, view);
    itg_gui_scroll_begin("behaviours", itg_v2(itg_min(LIST_WIDTH, floorf(itg_gui_room().width * 0.4f)), 0));
    show_behaviours(editor, view);
    itg_gui_scroll_end();
    itg_gui_divider();

    bool gone = view->watched.slot && !script_of(editor, view->watched);
    json_t *state = gone ? NULL : itg_script_inspect(editor->world, view->watched);
    itg_gui_scroll_begin("members", itg_v2(0, 0));
    if (json_object_size(state) + json_array_size(state) > 0)
        show_members(view, state, 0, 0);
    else
        itg_gui_text(ITG_TONE_FAINT, gone ? " It is gone" : state ? " It holds nothing" : " It has not begun");
    itg_gui_scroll_end();
    json_decref(state);
}

const itg_drawer_panel itg_state_panel = {"State", ITG_ICON_BUG, "Ctrl+5", show};
