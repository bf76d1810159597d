#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"

static const itg_rig_hands *const stages[ITG_RIG_STAGES] = {&itg_tracing_hands, &itg_bone_hands, &itg_weight_hands,
                                                            &itg_pose_hands};

typedef struct {
    itg_rig_stage stage;
    bool down, in_step, dragged;
    itg_vec2 last;
    bool fresh;   /* it has just been taken up */
    bool crowded; /* the drawer has just opened, perhaps over the character */
} rigging;

enum { STRIP_WIDTH = 568, DRAWER_HEIGHT = 270 };

static const itg_editor_part part = {sizeof(rigging)};

static const itg_rig_hands *hands_of(itg_editor *editor) {
    return stages[((rigging *)itg_editor_state(editor, &part))->stage];
}

bool itg_rig_holding(itg_editor *editor) {
    return editor->open && editor->tool == &itg_rig_tool && itg_editor_puppet(editor)->root;
}

bool itg_rig_posing(itg_editor *editor) {
    return itg_rig_holding(editor) && hands_of(editor) == &itg_pose_hands;
}

itg_puppet *itg_rig_puppet(itg_editor *editor) {
    itg_puppet *puppet = itg_editor_puppet(editor);
    if (itg_rig_posing(editor))
        itg_session_pose(editor);
    else
        itg_puppet_sample(puppet, NULL, 0);
    itg_puppet_place(puppet);
    return puppet;
}

void itg_rig_dress(itg_editor *editor) {
    if (!itg_rig_holding(editor))
        return;

    itg_rig_puppet(editor);
    itg_puppet_dress(editor, itg_rig_posing(editor) ? itg_open_clip(editor) : NULL, itg_editor_session(editor)->time);
}

static bool stop(itg_editor *editor) {
    return hands_of(editor)->stop && hands_of(editor)->stop(editor);
}

static void end_step(itg_editor *editor) {
    rigging *state = itg_editor_state(editor, &part);
    if (state->in_step)
        itg_document_end(editor->document);
    state->in_step = false;
}

static void interrupt(itg_editor *editor) {
    end_step(editor);
    stop(editor);
}

static void open_drawer(itg_editor *editor, rigging *state) {
    if (itg_editor_panel_showing(editor, &itg_animation_panel))
        return;

    editor->preferences.drawer_height = itg_max(editor->preferences.drawer_height, DRAWER_HEIGHT);
    itg_editor_show_panel(editor, &itg_animation_panel);
    state->crowded = true;
}

void itg_rig_enter(itg_editor *editor, itg_rig_stage stage) {
    rigging *state = itg_editor_state(editor, &part);
    if (stage == ITG_RIG_POSE)
        open_drawer(editor, state);
    if (editor->tool == &itg_rig_tool && state->stage == stage)
        return;

    itg_editor_set_tool(editor, &itg_rig_tool);
    state->stage = stage;
    itg_editor_session(editor)->playing = false;

    /* Bones that move nothing would be a puzzle. */
    const itg_puppet *puppet = itg_editor_puppet(editor);
    bool traced = json_object_get(itg_authored_field(editor, puppet->mesh, "brush", NULL), "mesh");
    if (stage >= ITG_RIG_WEIGHTS && traced && puppet->mesh == puppet->root && puppet->joints.items[0].limbs > 0 &&
        !itg_puppet_is_bound(editor) && (stage == ITG_RIG_WEIGHTS || !itg_open_clip(editor)))
        itg_editor_run(editor, "Bind the mesh to its bones");
}

static void keep_in_view(itg_editor *editor) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    const itg_piece *root = itg_stage_piece(&editor->stage, puppet->root);
    if (!root)
        return;

    itg_affine back;
    itg_affine_invert(&root->matrix, &back);
    itg_affine shift = itg_affine_mul(&puppet->anchor, &back);
    itg_aabb box = itg_aabb_transform(&shift, itg_piece_whole_extent(root));
    itg_vec2 feet = itg_puppet_pixel(editor, puppet, box.min), head = itg_puppet_pixel(editor, puppet, box.max);
    if (itg_editor_sees_pixel(editor, feet) || itg_editor_in_3d(editor))
        return;

    itg_rect room = editor->room;
    itg_vec2 centre = {room.x + room.width / 2, room.y + room.height / 2 + 18 * editor->scale};
    float fits = (room.height - 70 * editor->scale) / itg_max(fabsf(feet.y - head.y), 1);
    itg_viewport_pan(&editor->viewport, itg_scale2(itg_add2(feet, head), 0.5f), centre);
    itg_viewport_zoom(&editor->viewport, centre, itg_clamp(fits, 0.1f, 1));
}

/* It begins at the first stage that has yet to be done. */
static void take_up(itg_editor *editor) {
    rigging *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_editor_puppet(editor);
    state->fresh = true;
    bool has_bones = puppet->root && puppet->joints.items[0].limbs > 0;
    state->stage = itg_open_clip(editor) ? ITG_RIG_POSE : has_bones || puppet->mesh ? ITG_RIG_BONES : ITG_RIG_MESH;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    rigging *state = itg_editor_state(editor, &part);
    const itg_rig_hands *hands = hands_of(editor);
    bool pressed = pointer.down && !state->down && !pointer.away;
    float moved = itg_length2(itg_sub2(pointer.position, state->last));
    state->down = pointer.down;

    if (pressed && (state->stage == ITG_RIG_MESH || itg_rig_holding(editor))) {
        const char *label = hands->press(editor);
        if (label)
            itg_document_begin(editor->document, label);
        *state = (rigging){state->stage, true, label != NULL, false, pointer.position};
    } else if (state->in_step && (pointer.cancel || !itg_rig_holding(editor))) {
        itg_document_cancel(editor->document);
        state->in_step = false;
        stop(editor);
    } else if (state->in_step) {
        if (moved > (state->dragged ? 0 : editor->gesture.tremble) && hands->drag) {
            state->dragged = true;
            state->last = pointer.position;
            hands->drag(editor);
        }
        if (!pointer.down && hands->release)
            hands->release(editor, state->dragged);
        if (!pointer.down)
            end_step(editor);
    }
}

static bool on_key(itg_editor *editor, const itg_device_event *event) {
    const rigging *state = itg_editor_state(editor, &part);
    if (event->label == ITG_KEY_DELETE && state->stage == ITG_RIG_BONES && itg_selected_joint(editor) > 0)
        return itg_editor_run(editor, "Delete the bone");

    /* Here the selection is the bone in hand, which is not to be deleted in place of its key. */
    if (event->label == ITG_KEY_DELETE && state->stage != ITG_RIG_MESH)
        return true;
    return (event->label == ITG_KEY_ESCAPE || event->label == ITG_KEY_ENTER) && !state->in_step && stop(editor);
}

/* The view is framed in the colour of the pose that it shows. */
static void draw(itg_editor *editor, itg_canvas *canvas) {
    if (!itg_rig_holding(editor))
        return;

    bool posing = itg_rig_posing(editor);
    itg_color color = posing ? ITG_POSE_COLOR : ITG_REST_COLOR;
    itg_rect room = editor->room;
    float edge = editor->scale;
    itg_draw_rect(canvas, (itg_rect){room.x + edge, room.y + edge, room.width - 2 * edge, room.height - 2 * edge},
                  2 * edge, itg_fade(color, 0.7f));
    hands_of(editor)->draw(editor, canvas);

    char title[160];
    const itg_session *session = itg_editor_session(editor);
    const char *name = itg_editor_name(editor, itg_editor_puppet(editor)->root);
    if (posing && itg_open_clip(editor))
        snprintf(title, sizeof title, "%.40s: %.40s at %.2f s%s", name, session->clip, (double)session->time,
                 session->loose.count ? ", not keyed" : "");
    else
        snprintf(title, sizeof title, "%.40s: %s", name,
                 posing ? "trying a pose, with no clip to keep it" : "rest pose");

    itg_vec3 at = {room.x + room.width - 12 * edge, room.y + room.height - 8 * edge, 0};
    itg_text_style style = {NULL, 14 * edge, 0, {0, 0, 0, 0.8f}, ITG_ALIGN_RIGHT, ITG_ALIGN_BOTTOM};
    itg_draw_text(canvas, title, itg_add(at, itg_v3(edge, edge, 0)), &style);
    style.color = color;
    itg_draw_text(canvas, title, at, &style);
}

static void options(itg_editor *editor) {
    rigging *state = itg_editor_state(editor, &part);
    if (editor->wants_menu && stop(editor))
        editor->wants_menu = false;
    if (state->crowded)
        keep_in_view(editor);
    state->crowded = false;
    if (state->fresh && state->stage == ITG_RIG_POSE)
        open_drawer(editor, state);
    state->fresh = false;

    float left = itg_gui_room().x;
    for (int stage = 0; stage < ITG_RIG_STAGES; stage++) {
        if (stage > 0)
            itg_gui_same_line();
        if (itg_gui_button(stages[stage]->name, (int)state->stage == stage ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            itg_rig_enter(editor, (itg_rig_stage)stage);
        itg_gui_tooltip(stages[stage]->hint, NULL);
    }
    itg_gui_divider();
    if (state->stage == ITG_RIG_MESH || itg_rig_holding(editor))
        hands_of(editor)->options(editor);
    else
        itg_gui_text(ITG_TONE_DIM, "Select a character first");

    /* At one width, the strip's buttons stay where they are from stage to stage. */
    itg_gui_same_line();
    itg_gui_area("rest", itg_v2(itg_max(left + STRIP_WIDTH - itg_gui_room().x, 1), 1));
}

/* ---- Commands ---- */

static void enter(itg_editor *editor, int stage) {
    itg_rig_enter(editor, (itg_rig_stage)stage);
}

static void trace(itg_editor *editor, int unused) {
    (void)unused;
    itg_rig_enter(editor, ITG_RIG_MESH);
    itg_rig_trace(editor);
}

static void bind_mesh(itg_editor *editor, int unused) {
    (void)unused;
    itg_error error;
    itg_document_begin(editor->document, "Bind");
    if (itg_editor_finish(editor, itg_bind_automatically(editor, &error), &error))
        itg_editor_say(editor, ITG_NOTE, "Bound the mesh to its bones");
}

static void delete_bone(itg_editor *editor, int unused) {
    (void)unused;
    itg_error error;
    itg_document_begin(editor->document, "Delete the bone");
    itg_editor_finish(editor, itg_delete_bone(editor, itg_selected_joint(editor), &error), &error);
}

static bool has_mesh(const itg_editor *editor) {
    return itg_editor_puppet((itg_editor *)editor)->mesh != 0;
}

static bool has_bone(const itg_editor *editor) {
    return itg_selected_joint((itg_editor *)editor) > 0;
}

static const itg_editor_command commands[] = {
    {"Trace a mesh from the picture", "Node/Rig", ITG_ICON_WIREFRAME, NULL, trace, 0, itg_one_selected},
    {"Draw bones", "Node/Rig", ITG_ICON_RIG, NULL, enter, ITG_RIG_BONES, itg_one_selected},
    {"Delete the bone", "Node/Rig", ITG_ICON_TRASH, NULL, delete_bone, 0, has_bone},
    {"Bind the mesh to its bones", "Node/Rig", ITG_ICON_LINK, NULL, bind_mesh, 0, has_mesh},
    {"Paint weights", "Node/Rig", ITG_ICON_BRUSH, NULL, enter, ITG_RIG_WEIGHTS, has_mesh},
    {"Pose and animate", "Node/Rig", ITG_ICON_FILM, NULL, enter, ITG_RIG_POSE, itg_one_selected},
    {0},
};

const itg_viewport_tool itg_rig_tool = {
    "Rig",
    ITG_ICON_RIG,
    "Alt+R",
    "Trace a picture, draw its bones, paint its weights, and pose it. Rest on a stage for its gestures.",
    .pointer = on_pointer,
    .key = on_key,
    .take_up = take_up,
    .interrupt = interrupt,
    .draw = draw,
    .options = options,
    .commands = commands,
};
