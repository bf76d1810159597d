#include "tools/editor/commands.h"

#include "tools/editor/selecting.h"
#include "tools/editor/tools/tools.h"

static void select_all(itg_editor *editor, int unused) {
    (void)unused;
    itg_editor_select_all(editor);
}

/* Escape steps back: from another tool, and then from the selection. */
static void select_nothing(itg_editor *editor, int unused) {
    (void)unused;
    if (!editor->tool->shows_handles)
        itg_editor_set_tool(editor, &itg_move_tool);
    else
        itg_editor_select_nothing(editor);
}

static void select_parents(itg_editor *editor, int unused) {
    (void)unused;
    itg_ids parents = {0};
    itg_each (id, &editor->owners) {
        itg_id parent = itg_document_node(editor->document, *id)->parent;
        itg_push(&parents, parent && itg_editor_has_node(editor, *id) ? parent : *id);
    }
    itg_editor_select_nodes(editor, parents.items, parents.count);
    itg_array_free(&parents);
}

static void set_mode(itg_editor *editor, int mode) {
    itg_editor_set_mode(editor, (itg_handle_kind)mode);
}

static bool in_mode(const itg_editor *editor, int mode) {
    return editor->viewport.now.mode == (itg_handle_kind)mode;
}

const itg_editor_command itg_select_commands[] = {
    {"Select all", "Select", NULL, "Ctrl+A", select_all},
    {"Select nothing", "Select", NULL, "Escape", select_nothing},
    {"Select the parent", "Select", NULL, "U", select_parents, 0, itg_any_selected},
    {"Node mode", "Select", ITG_ICON_CUBE, "1", set_mode, ITG_NODE_HANDLE, NULL, in_mode, .starts_group = true},
    {"Vertex mode", "Select", ITG_ICON_DOT, "2", set_mode, ITG_VERTEX_HANDLE, NULL, in_mode},
    {"Edge mode", "Select", ITG_ICON_EDGE, "3", set_mode, ITG_EDGE_HANDLE, NULL, in_mode},
    {"Triangle mode", "Select", ITG_ICON_TRIANGLE, "4", set_mode, ITG_TRIANGLE_HANDLE, NULL, in_mode},
    {0},
};
