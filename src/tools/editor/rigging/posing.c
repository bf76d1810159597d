/* The Pose stage: turning bones, pulling chains by inverse kinematics, and onion skins. */
#include "integral/animation.h"
#include "integral/limbs.h"
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"

#define RING 30.0f /* points */

enum { LONGEST_PULL = 8, ONION_SKINS = 2 };

typedef enum { PULL, MOVE, MANNERS } manner;

typedef struct {
    manner manner; /* of dragging a joint */
    bool longer;   /* a pull bends the whole limb, and not just two bones */
    itg_bone_grip grip;
    itg_id held;
    itg_vec2 pressed_at;
    itg_vec3 origin;     /* of the joint then, in world space */
    itg_transform start; /* and its pose */
    itg_chain chain;     /* as it was then */
    int links[LONGEST_PULL];
} poser;

static const itg_editor_part part = {sizeof(poser)};

/* The ring round the selected joint turns it, which a bone at the end of a chain has no other handle for. */
static itg_bone_grip grip_under_mouse(itg_editor *editor, const itg_puppet *puppet) {
    itg_bone_grip grip = itg_bone_under_mouse(editor, puppet);
    int selected = itg_selected_joint(editor);
    if (grip.kind || selected <= 0 || editor->pointer.away)
        return grip;

    itg_vec2 at = itg_puppet_pixel(editor, puppet, puppet->joints.items[selected].matrix.origin);
    float off = fabsf(itg_length2(itg_sub2(editor->pointer.position, at)) - RING * editor->scale);
    return off < 6 * editor->scale ? (itg_bone_grip){ITG_BONE_GRIP, selected} : grip;
}

/* The bones that a pull on a joint bends: those above it, short of where its limb joins others. */
static int pulled_bones(const poser *state, const itg_puppet *puppet, int tip) {
    const itg_joint *joints = puppet->joints.items;
    int count = 0, most = state->longer ? LONGEST_PULL : 2;
    for (int at = joints[tip].parent; joints[at].is_bone && joints[at].limbs == 1 && count < most;
         at = joints[at].parent)
        count++;
    return count;
}

static void read_chain(itg_editor *editor, poser *state, const itg_puppet *puppet) {
    const itg_joint *joints = puppet->joints.items;
    int at = state->grip.joint;
    bool pulls = state->manner == PULL && !(editor->modifiers & ITG_SHIFT);
    state->chain.count = pulls ? pulled_bones(state, puppet, at) : 0;
    state->chain.tip = joints[at].local.position;
    for (int i = state->chain.count - 1; i >= 0; i--) {
        at = state->links[i] = joints[at].parent;
        state->chain.bones[i] = joints[at].local;
    }
    state->chain.frame = itg_joint_frame(puppet, at);
}

static const char *press(itg_editor *editor) {
    poser *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_rig_puppet(editor);
    state->grip = grip_under_mouse(editor, puppet);
    if (!state->grip.kind)
        return NULL;

    const itg_joint *joint = &puppet->joints.items[state->grip.joint];
    state->held = joint->id;
    state->pressed_at = editor->pointer.position;
    state->origin = joint->matrix.origin;
    state->start = joint->local;
    read_chain(editor, state, puppet);
    if (itg_editor_session(editor)->playing)
        itg_session_seek(editor, itg_editor_session(editor)->time);
    return "Pose";
}

/* About the line of sight. */
static void turn(itg_editor *editor, const poser *state, const itg_puppet *puppet) {
    itg_vec2 centre = itg_puppet_pixel(editor, puppet, state->origin);
    itg_vec2 from = itg_sub2(state->pressed_at, centre), to = itg_sub2(editor->pointer.position, centre);
    double degrees = -itg_degrees(itg_atan2(itg_cross2(from, to), itg_dot2(from, to)));
    if (editor->modifiers & ITG_CTRL)
        degrees = round(degrees / 15) * 15;

    itg_affine frame = itg_joint_frame(puppet, state->grip.joint), back;
    itg_affine_invert(&frame, &back);
    itg_vec3 axis = itg_affine_vector(&back, itg_rotate(editor->viewport.now.view.rotation, itg_v3(0, 0, 1)));
    bool mirrored = itg_dot(itg_cross(frame.x, frame.y), frame.z) < 0;

    itg_loose_pose pose = {state->held, state->start};
    itg_quat by = itg_quat_from_axis(itg_normalize(axis), mirrored ? -degrees : degrees);
    pose.local.rotation = itg_quat_normalize(itg_quat_mul(by, state->start.rotation));
    itg_session_set_poses(editor, &pose, 1);
}

static void pull(itg_editor *editor, const poser *state, const itg_puppet *puppet, itg_vec3 target) {
    itg_chain chain = state->chain;
    itg_loose_pose poses[LONGEST_PULL + 1];
    for (int i = 0; i < chain.count; i++) {
        poses[i].id = puppet->joints.items[state->links[i]].id;
        chain.limits[i] = itg_get(editor->world, itg_node_with_id(editor->world, poses[i].id), &itg_bone_limit_type);
    }
    itg_chain_solve(&chain, (itg_chain_goal){target, .plane = !itg_editor_in_3d(editor)});

    /* A foot or a head keeps the way that it faces. */
    itg_quat before = ITG_QUAT_IDENTITY, after = ITG_QUAT_IDENTITY;
    for (int i = 0; i < chain.count; i++) {
        poses[i].local = chain.bones[i];
        before = itg_quat_mul(before, state->chain.bones[i].rotation);
        after = itg_quat_mul(after, chain.bones[i].rotation);
    }
    poses[chain.count] = (itg_loose_pose){state->held, state->start};
    poses[chain.count].local.rotation =
        itg_quat_normalize(itg_quat_mul(itg_quat_inverse(after), itg_quat_mul(before, state->start.rotation)));
    itg_session_set_poses(editor, poses, chain.count + (puppet->joints.items[state->grip.joint].limbs > 0));
}

static void drag(itg_editor *editor) {
    const poser *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_rig_puppet(editor);
    if (itg_joint_with_id(puppet, state->held) != state->grip.joint)
        return;

    itg_vec2 moved = itg_sub2(editor->pointer.position, state->pressed_at);
    itg_vec2 pixel = itg_add2(itg_puppet_pixel(editor, puppet, state->origin), moved);
    itg_vec3 target = itg_puppet_point(editor, puppet, pixel, state->origin);
    if (state->grip.kind == ITG_BONE_GRIP) {
        turn(editor, state, puppet);
    } else if (state->chain.count > 0) {
        pull(editor, state, puppet, target);
    } else {
        itg_affine back;
        itg_loose_pose pose = {state->held, state->start};
        itg_affine_invert(&state->chain.frame, &back);
        pose.local.position = itg_affine_point(&back, target);
        itg_session_set_poses(editor, &pose, 1);
    }
}

static void release(itg_editor *editor, bool dragged) {
    (void)dragged;
    itg_editor_select_nodes(editor, &((poser *)itg_editor_state(editor, &part))->held, 1);
}

/* ---- Onion skins ---- */

static void draw_ghost(itg_editor *editor, itg_canvas *canvas, const itg_joint *joint, itg_color color) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, joint->id);
    if (!piece || (piece->kind != ITG_BRUSH_PIECE && piece->kind != ITG_MODEL_PIECE)) {
        if (piece && piece->kind == ITG_SPRITE_PIECE)
            itg_editor_outline(editor, canvas, piece, &joint->matrix, editor->scale, color);
        return;
    }

    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    itg_posed_mesh posed = itg_pose_mesh(editor->world, itg_node_with_id(editor->world, joint->id));
    itg_vertex *vertices = itg_new_array(itg_vertex, posed.vertex_count);
    for (int i = 0; i < posed.vertex_count; i++)
        vertices[i] =
            (itg_vertex){itg_at_pixel(itg_lens_pixel(&lens, itg_affine_point(&joint->matrix, posed.positions[i]))),
                         .color = itg_fade(color, 0.04f)};
    itg_draw_triangles(canvas, NULL, vertices, posed.vertex_count, posed.indices, posed.index_count);
    for (int i = 0; piece->mesh && piece->mesh->vertex_count == posed.vertex_count && i < piece->mesh->edge_count; i++)
        itg_draw_line(canvas, vertices[piece->mesh->edges[i][0]].position, vertices[piece->mesh->edges[i][1]].position,
                      1.5f * editor->scale, color);
    itg_free(vertices);
}

/* Red is before and green after, three frames apart. */
static void draw_onion_skins(itg_editor *editor, itg_canvas *canvas, const itg_clip *clip) {
    itg_puppet *puppet = itg_editor_puppet(editor);
    for (int step = -ONION_SKINS; step <= ONION_SKINS; step++) {
        float time = itg_editor_session(editor)->time + (float)step * 3 / ITG_FRAME_RATE;
        if (step == 0 || (clip->loop == ITG_LOOP_ONCE && (time < 0 || time > clip->length)))
            continue;

        float alpha = 0.8f / (float)abs(step);
        itg_color color = step < 0 ? (itg_color){1, 0.35f, 0.35f, alpha} : (itg_color){0.35f, 1, 0.5f, alpha};
        itg_puppet_sample(puppet, clip, itg_clip_time(clip, time));
        itg_puppet_place(puppet);
        itg_puppet_dress(editor, NULL, 0);
        itg_each (joint, &puppet->joints)
            draw_ghost(editor, canvas, joint, color);
        itg_puppet_undress(editor);
    }
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const poser *state = itg_editor_state(editor, &part);
    const itg_session *session = itg_editor_session(editor);
    if (session->onion && !session->playing && itg_open_clip(editor))
        draw_onion_skins(editor, canvas, itg_open_clip(editor));

    const itg_puppet *puppet = itg_rig_puppet(editor);
    itg_bone_grip lit = editor->pointer.down && !editor->pointer.away ? state->grip : grip_under_mouse(editor, puppet);
    int selected = itg_selected_joint(editor);
    if (session->playing && editor->pointer.away)
        return;
    if (selected > 0)
        itg_draw_circle(canvas,
                        itg_at_pixel(itg_puppet_pixel(editor, puppet, puppet->joints.items[selected].matrix.origin)),
                        RING * editor->scale, 1.5f * editor->scale,
                        itg_fade(ITG_WHITE, lit.kind == ITG_BONE_GRIP && lit.joint == selected ? 1 : 0.45f));
    itg_draw_bones(editor, canvas, ITG_POSE_COLOR, lit);
    if (!lit.kind || editor->pointer.down)
        return;

    char words[128];
    bool pulls =
        state->manner == PULL && !(editor->modifiers & ITG_SHIFT) && pulled_bones(state, puppet, lit.joint) > 0;
    snprintf(words, sizeof words, "%s %.80s",
             lit.kind == ITG_BONE_GRIP ? "Turn"
             : pulls                   ? "Pull"
                                       : "Move",
             itg_editor_name(editor, puppet->joints.items[lit.joint].id));
    itg_editor_draw_tag(editor, canvas, words);
}

static void options(itg_editor *editor) {
    static const char *const names[MANNERS] = {"Pull", "Move"};
    static const char *const tips[MANNERS] = {"Dragging a joint bends its limb to follow (inverse kinematics)",
                                              "Dragging a joint shifts it (or hold Shift)"};
    poser *state = itg_editor_state(editor, &part);
    for (int i = 0; i < MANNERS; i++) {
        if (itg_gui_button(names[i], (int)state->manner == i ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            state->manner = (manner)i;
        itg_gui_tooltip(tips[i], NULL);
        itg_gui_same_line();
    }
    if (itg_gui_icon_button(ITG_ICON_LINK, state->longer, "Pull the whole limb, and not just two bones"))
        state->longer = !state->longer;
    itg_gui_same_line();
    itg_command_button(editor, "Put the bone at rest");
}

const itg_rig_hands itg_pose_hands = {
    "Pose",
    "Drag a bone to turn it, or a joint to pull its limb.",
    press,
    drag,
    release,
    .draw = draw,
    .options = options,
};
