#include "tools/editor/commands.h"

#include "tools/editor/panels/dialogs.h"
#include "tools/editor/selecting.h"
#include "tools/editor/transform.h"

static bool move_all(itg_editor *editor, const itg_ids *nodes, itg_id parent, itg_id before, itg_error *error) {
    itg_each (id, nodes)
        if (!itg_document_move(editor->document, *id, parent, before, error))
            return false;
    return true;
}

/* The first of the siblings from `id` on that is staying where it is, or 0. */
static itg_id first_unselected(const itg_editor *editor, itg_id parent, itg_id id) {
    int count, index = 0;
    const itg_id *siblings = itg_document_children(editor->document, parent, &count);
    while (index < count && siblings[index] != id)
        index++;
    while (index < count && itg_editor_has_node(editor, siblings[index]))
        index++;
    return index < count ? siblings[index] : 0;
}

void itg_editor_reparent(itg_editor *editor, itg_id parent, itg_id before) {
    itg_ids nodes = itg_editor_top_nodes(editor);
    itg_error error;
    itg_document_begin(editor->document, "Rearrange");
    itg_editor_finish(editor, move_all(editor, &nodes, parent, first_unselected(editor, parent, before), &error),
                      &error);
    itg_array_free(&nodes);
}

static void group(itg_editor *editor, int unused) {
    (void)unused;
    itg_ids nodes = itg_editor_top_nodes(editor);
    itg_id first = nodes.items[0], parent = itg_document_node(editor->document, first)->parent;
    itg_vec3 origin = itg_document_matrix(editor->document, first).origin;
    origin.z = itg_document_matrix(editor->document, parent).origin.z;

    itg_error error = {"The group could not be added"};
    itg_document_begin(editor->document, "Group");
    itg_id id = itg_editor_add(editor, parent, json_pack("{ss}", "name", "group"), origin);
    itg_editor_finish(editor,
                      id && itg_document_move(editor->document, id, parent, first, &error) &&
                          move_all(editor, &nodes, id, 0, &error),
                      &error);
    itg_array_free(&nodes);
}

static void toggle_mark(itg_editor *editor, int mark) {
    bool on = !itg_stage_marked(&editor->stage, editor->owners.items[0], (unsigned)mark);
    itg_each (id, &editor->owners)
        itg_stage_mark(&editor->stage, *id, (unsigned)mark, on);
}

static bool is_marked(const itg_editor *editor, int mark) {
    return editor->owners.count > 0 && itg_stage_marked(&editor->stage, editor->owners.items[0], (unsigned)mark);
}

static void unmark_all(itg_editor *editor, int mark) {
    itg_stage_unmark_all(&editor->stage, (unsigned)mark);
}

static bool keep_pose(itg_editor *editor, itg_id id, itg_error *error) {
    itg_node node = itg_node_with_id(editor->world, id);
    if (!itg_alive(editor->world, node))
        return itg_fail(error, "'%s' is not alive in the game now", itg_editor_name(editor, id));

    /* The game may have hung it from another parent. */
    itg_transform pose = itg_local(editor->world, node);
    itg_id parent = itg_document_node(editor->document, id)->parent;
    if (itg_node_id(editor->world, itg_parent(editor->world, node)) != parent) {
        itg_affine above = itg_document_matrix(editor->document, parent), live = itg_world_matrix(editor->world, node),
                   inverse;
        itg_affine_invert(&above, &inverse);
        itg_affine local = itg_affine_mul(&inverse, &live);
        pose = itg_affine_decompose(&local);
    }

    return itg_editor_set_pose(editor, id, pose, error);
}

static bool revert(itg_editor *editor, itg_id id, itg_error *error) {
    return !itg_document_overridden(editor->document, id, NULL) ||
           itg_document_revert(editor->document, id, NULL, error);
}

static bool apply(itg_editor *editor, itg_id id, itg_error *error) {
    itg_id instance = itg_document_node(editor->document, id)->instance;
    return !instance || itg_document_apply_to_prefab(editor->document, instance, error);
}

static bool unpack(itg_editor *editor, itg_id id, itg_error *error) {
    itg_id instance = itg_document_node(editor->document, id)->instance;
    return !instance || itg_document_unpack(editor->document, instance, error);
}

enum { KEEP_POSE, REVERT, APPLY, UNPACK };

static void for_each_node(itg_editor *editor, int which) {
    static const struct {
        const char *label;
        bool (*change)(itg_editor *editor, itg_id id, itg_error *error);
    } changes[] = {{"Keep live pose", keep_pose}, {"Revert", revert}, {"Apply to prefab", apply}, {"Unpack", unpack}};

    itg_error error;
    bool done = true;
    itg_document_begin(editor->document, changes[which].label);
    itg_each (id, &editor->owners)
        if (done && itg_document_node(editor->document, *id))
            done = changes[which].change(editor, *id, &error);
    itg_editor_finish(editor, done, &error);
}

static void respawn(itg_editor *editor, int unused) {
    (void)unused;
    itg_ids nodes = itg_editor_top_nodes(editor);
    itg_each (id, &nodes)
        itg_game_respawn(editor->engine->game, *id);
    itg_array_free(&nodes);
}

static void open_dialog(itg_editor *editor, int for_prefab) {
    editor->dialog = for_prefab ? itg_make_prefab_dialog : itg_rename_dialog;
}

static bool from_prefab(const itg_editor *editor) {
    const itg_authored *node =
        editor->owners.count ? itg_document_node(editor->document, editor->owners.items[0]) : NULL;
    return node && node->instance;
}

const itg_editor_command itg_node_commands[] = {
    {"Rename\u2026", "Node", ITG_ICON_RENAME, "F2", open_dialog, false, itg_any_selected},
    {"Group", "Node", ITG_ICON_FOLDER, "Ctrl+G", group, 0, itg_any_node_selected},
    {"Hide", "Node", ITG_ICON_HIDDEN, "H", toggle_mark, ITG_HIDDEN, itg_any_selected, is_marked, .starts_group = true},
    {"Lock", "Node", ITG_ICON_LOCKED, "L", toggle_mark, ITG_LOCKED, itg_any_selected, is_marked},
    {"Show all", "Node", ITG_ICON_EYE, "Shift+H", unmark_all, ITG_HIDDEN},
    {"Unlock all", "Node", ITG_ICON_UNLOCKED, "Shift+L", unmark_all, ITG_LOCKED},
    {"Keep live pose", "Node", ITG_ICON_PIN, "K", for_each_node, KEEP_POSE, itg_any_node_selected,
     .starts_group = true},
    {"Respawn", "Node", ITG_ICON_RESTART, "Shift+K", respawn, 0, itg_any_node_selected},
    {"Make a prefab\u2026", "Node", ITG_ICON_PREFAB, NULL, open_dialog, true, itg_one_selected, .starts_group = true},
    {"Apply to prefab", "Node", ITG_ICON_CHECK, NULL, for_each_node, APPLY, from_prefab},
    {"Revert to prefab", "Node", ITG_ICON_REVERT, NULL, for_each_node, REVERT, from_prefab},
    {"Unpack prefab", "Node", ITG_ICON_UNLINK, NULL, for_each_node, UNPACK, from_prefab},
    {0},
};
