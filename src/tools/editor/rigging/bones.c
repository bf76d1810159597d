/* The Bones stage: drawing chains, and moving, naming and rehanging their joints. */
#include "tools/editor/panels/panels.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"

static const char *const chain_names[] = {"spine",          "neck",      "tail",      "left leg",   "right leg",
                                          "left arm",       "right arm", "left wing", "right wing", "left hind leg",
                                          "right hind leg", "left ear",  "right ear", "bone",       NULL};

typedef struct {
    int name;      /* among those */
    itg_id end;    /* of the chain that is being drawn, or 0 */
    bool adopting; /* the next joint that is clicked becomes the selected one's parent */
    itg_bone_grip grip;
    itg_vec2 offset; /* from the mouse to the joint that it has */
} drawing;

static const itg_editor_part part = {sizeof(drawing)};

static void select_joint(itg_editor *editor, itg_id id) {
    itg_editor_select_nodes(editor, &id, 1);
    itg_editor_refresh(editor);
}

static itg_vec3 in_root_space(const itg_puppet *puppet, itg_vec3 point) {
    itg_affine back;
    itg_affine_invert(&puppet->anchor, &back);
    return itg_affine_point(&back, point);
}

static json_t *new_name(const itg_puppet *puppet, const char *stem) {
    char name[64];
    int number = 0;
    do
        snprintf(name, sizeof name, "%s %d", stem, ++number);
    while (itg_joint_at_path(puppet, name) >= 0);
    return json_string(name);
}

/* A new chain hangs from the selected bone. */
static void add_joint(itg_editor *editor, drawing *state) {
    const itg_puppet *puppet = itg_rig_puppet(editor);
    int parent = itg_maxi(itg_selected_joint(editor), 0);
    const itg_joint *above = &puppet->joints.items[puppet->joints.items[parent].is_bone ? parent : 0];
    itg_affine back;
    itg_affine_invert(&above->matrix, &back);
    itg_vec3 point = itg_puppet_point(editor, puppet, editor->pointer.position, above->matrix.origin);
    json_t *description = json_pack("{soso}", "name", new_name(puppet, chain_names[state->name]), "position",
                                    itg_point_json(itg_affine_point(&back, point)));

    itg_error error;
    state->end = itg_document_add(editor->document, above->id, description, &error);
    json_decref(description);
    if (itg_editor_check(editor, state->end != 0, &error))
        select_joint(editor, state->end);
}

static void adopt(itg_editor *editor, int parent) {
    itg_error error;
    int child = itg_selected_joint(editor);
    itg_document_begin(editor->document, "Rehang the bone");
    itg_editor_finish(editor, child <= 0 || itg_reparent_bone(editor, child, parent, &error), &error);
}

static const char *press(itg_editor *editor) {
    drawing *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_rig_puppet(editor);
    state->grip = itg_bone_under_mouse(editor, puppet);
    if (state->adopting) {
        state->adopting = false;
        adopt(editor, state->grip.joint);
        return NULL;
    }

    /* A chain may cross a bone. */
    if (state->end && state->grip.kind == ITG_BONE_GRIP)
        state->grip.kind = ITG_NO_GRIP;
    if (!state->grip.kind)
        return "Add a bone";

    itg_vec2 at = itg_puppet_pixel(editor, puppet, puppet->joints.items[state->grip.joint].matrix.origin);
    state->offset = itg_sub2(at, editor->pointer.position);
    state->end = 0;
    return "Move the joint";
}

/* A bone takes all below it along. A joint goes alone, unless with Shift. */
static void drag(itg_editor *editor) {
    const drawing *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_rig_puppet(editor);
    if (!state->grip.kind || state->grip.joint >= puppet->joints.count)
        return;

    itg_vec3 point = itg_puppet_point(editor, puppet, itg_add2(editor->pointer.position, state->offset),
                                      puppet->joints.items[state->grip.joint].matrix.origin);
    bool with_children = state->grip.kind == ITG_BONE_GRIP || editor->modifiers & ITG_SHIFT;
    itg_error error;
    itg_document_begin(editor->document, "Move the joint");
    itg_editor_finish(
        editor, itg_move_joint(editor, state->grip.joint, in_root_space(puppet, point), with_children, &error), &error);
}

static void release(itg_editor *editor, bool dragged) {
    (void)dragged;
    drawing *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_editor_puppet(editor);
    if (!state->grip.kind)
        add_joint(editor, state);
    else if (state->grip.joint < puppet->joints.count)
        select_joint(editor, puppet->joints.items[state->grip.joint].id);
}

static bool stop(itg_editor *editor) {
    drawing *state = itg_editor_state(editor, &part);
    bool busy = state->end || state->adopting;
    state->end = 0;
    state->adopting = false;
    return busy;
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const drawing *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_rig_puppet(editor);
    itg_bone_grip lit = itg_bone_under_mouse(editor, puppet);
    int selected = itg_selected_joint(editor);
    bool from_bone = selected > 0 && puppet->joints.items[selected].is_bone;
    itg_draw_puppet_wires(editor, canvas, 0.3f);
    if (from_bone && !editor->pointer.away && (state->end || state->adopting || !lit.kind))
        itg_draw_bone(editor, canvas, itg_puppet_pixel(editor, puppet, puppet->joints.items[selected].matrix.origin),
                      editor->pointer.position, itg_fade(ITG_WHITE, state->end ? 0.7f : 0.25f));
    itg_draw_bones(editor, canvas, ITG_REST_COLOR, lit);

    if (editor->pointer.away)
        return;
    if (state->adopting)
        itg_editor_draw_tag(editor, canvas, "Click its new parent, or nothing for none");
    else if (state->end)
        itg_editor_draw_tag(editor, canvas, "Right-click ends the chain");
    else if (lit.kind)
        itg_editor_draw_tag(editor, canvas, itg_editor_name(editor, puppet->joints.items[lit.joint].id));
    else if (!from_bone)
        itg_editor_draw_tag(editor, canvas, "Click to begin a chain");
}

bool itg_edit_bone_field(itg_editor *editor, itg_id id, const char *path, const json_t *value) {
    bool renames = strcmp(path, "name") == 0;
    if (!value || !(renames || strcmp(path, "position") == 0) || !itg_rig_holding(editor))
        return false;

    const itg_puppet *puppet = itg_editor_puppet(editor);
    int joint = itg_joint_with_id(puppet, id);
    if (joint <= 0 || !puppet->joints.items[joint].is_bone)
        return false;

    float numbers[3];
    for (int i = 0; i < 3; i++)
        numbers[i] = (float)json_number_value(json_array_get(value, (size_t)i));
    const itg_affine *frame = &puppet->joints.items[puppet->joints.items[joint].parent].rest_matrix;
    itg_vec3 point = itg_affine_point(frame, itg_v3(numbers[0], numbers[1], numbers[2]));

    itg_error error;
    itg_document_begin(editor->document, path);
    itg_editor_finish(
        editor,
        renames ? itg_rename_bone(editor, joint, json_is_string(value) ? json_string_value(value) : "", &error)
                : itg_move_joint(editor, joint, point, true, &error),
        &error);
    return true;
}

static void show_selected(itg_editor *editor, drawing *state, int joint) {
    itg_error error;
    itg_gui_divider();
    itg_gui_next_width(100);
    itg_gui_push_id(editor->owners.items[0]);
    const char *name = itg_gui_text_field("##name", "Its name", itg_editor_name(editor, editor->owners.items[0]));
    itg_gui_pop_id();
    if (name) {
        itg_document_begin(editor->document, "Rename the bone");
        itg_editor_finish(editor, itg_rename_bone(editor, joint, name, &error), &error);
    }

    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_TREE, state->adopting, "Hang it from another joint"))
        state->adopting = !state->adopting;
    itg_gui_same_line();
    itg_command_button(editor, "Delete the bone");
}

static void options(itg_editor *editor) {
    drawing *state = itg_editor_state(editor, &part);
    itg_gui_next_width(116);
    itg_gui_choice("##chain", &state->name, chain_names);
    itg_gui_tooltip("What new bones are called. Mirroring pairs left with right", NULL);

    int joint = itg_selected_joint(editor);
    if (joint > 0)
        show_selected(editor, state, joint);
}

const itg_rig_hands itg_bone_hands = {
    "Bones", "Click joint by joint; a chain hangs from the selected one. Drag a joint alone, or a bone with all below.",
    press,   drag,
    release, stop,
    draw,    options,
};
