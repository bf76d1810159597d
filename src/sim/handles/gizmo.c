/* `gizmo` and `gizmo_target`: the state machine, driven by the tick's input, with nodes to move. */
#include "integral/gizmo.h"

#include "core/draw/canvas.h"
#include "integral/body.h"
#include "sim/content/camera.h"

#include <string.h>

_Static_assert(sizeof(itg_gizmo) == offsetof(itg_gizmo, state) + sizeof(itg_gizmo_state), "it has no padding");

/* ---- Targets ---- */

static itg_gizmo_target *target_of(const itg_world *world, itg_node gizmo, itg_node node) {
    itg_gizmo_target *target = itg_get(world, node, &itg_gizmo_target_type);
    return target && gizmo.slot && itg_same_node(itg_follow(world, target->gizmo), gizmo) ? target : NULL;
}

/* One that is below another goes with that. */
static bool moves_itself(const itg_world *world, itg_node gizmo, itg_node node) {
    if (!target_of(world, gizmo, node) || !itg_active(world, node) || itg_on_screen(world, node))
        return false;
    while ((node = itg_parent(world, node)).slot)
        if (target_of(world, gizmo, node))
            return false;
    return true;
}

int itg_gizmo_selected(const itg_world *world, itg_node gizmo, itg_node *nodes, int capacity) {
    itg_components all = itg_all(world, &itg_gizmo_target_type);
    int count = 0;
    for (int i = 0; i < all.count; i++)
        if (target_of(world, gizmo, all.nodes[i]) && count++ < capacity)
            nodes[count - 1] = all.nodes[i];
    return count;
}

static void remember_targets(itg_world *world, itg_node gizmo) {
    itg_components all = itg_all(world, &itg_gizmo_target_type);
    for (int i = 0; i < all.count; i++) {
        itg_gizmo_target *target = target_of(world, gizmo, all.nodes[i]);
        if (target) {
            target->before = itg_local(world, all.nodes[i]);
            target->dragged = moves_itself(world, gizmo, all.nodes[i]);
        }
    }
}

/* A body that is held gathers no speed. */
static void place_targets(itg_world *world, itg_node gizmo, itg_change change) {
    itg_components all = itg_all(world, &itg_gizmo_target_type);
    for (int i = 0; i < all.count; i++) {
        itg_node node = all.nodes[i], parent = itg_parent(world, node);
        const itg_gizmo_target *target = target_of(world, gizmo, node);
        if (!target || !target->dragged)
            continue;

        itg_affine above = parent.slot ? itg_world_matrix(world, parent) : ITG_AFFINE_IDENTITY;
        itg_transform pose = itg_change_transform(&change, &above, target->before);
        if (itg_vec3_finite(pose.position) && itg_vec3_finite(pose.scale))
            itg_set_local(world, node, pose);

        itg_body *body = itg_get(world, node, &itg_body_type);
        if (body) {
            body->velocity = body->angular_velocity = itg_v3(0, 0, 0);
            itg_mark_changed(world, node, &itg_body_type);
        }
    }
}

/* ---- The rig ---- */

/* It stands amid its targets. With none, it has no size, and so no parts. */
static itg_gizmo_rig rig_in(const itg_world *world, itg_node node, itg_view view, float alpha) {
    const itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    float steps[] = {gizmo->move_step, gizmo->turn_step, gizmo->scale_step};
    itg_gizmo_rig rig = {view,
                         (itg_gizmo_mode)gizmo->mode,
                         .axes = ITG_QUAT_IDENTITY,
                         .step = gizmo->snap ? steps[gizmo->state.held ? gizmo->state.mode : gizmo->mode] : 0,
                         .per_axis = gizmo->per_axis,
                         .flat = gizmo->plane};

    itg_components all = itg_all(world, &itg_gizmo_target_type);
    for (int i = 0, count = 0; i < all.count; i++) {
        if (!moves_itself(world, node, all.nodes[i]))
            continue;

        itg_affine matrix = itg_world_matrix_between(world, all.nodes[i], alpha);
        rig.pivot = itg_mix(rig.pivot, matrix.origin, 1 / (float)++count);
        if (count > 1)
            continue;

        rig.size = gizmo->size;
        rig.anchor = matrix.origin;
        if (gizmo->local_axes || gizmo->mode == ITG_GIZMO_SCALE)
            rig.axes = itg_affine_decompose(&matrix).rotation;
    }
    return rig;
}

static itg_gizmo_rig rig_now(const itg_world *world, itg_node node) {
    const itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    itg_node camera = itg_follow(world, gizmo->camera);
    return rig_in(world, node, itg_camera_screen_view(world, camera.slot ? camera : itg_active_camera(world)), 1);
}

static itg_vec2 pointer_of(const itg_world *world, const itg_gizmo *gizmo, const itg_view *view) {
    itg_rect frame = view->viewport;
    return gizmo->crosshair ? itg_v2(frame.x + frame.width / 2, frame.y + frame.height / 2)
                            : itg_world_input(world)->players[gizmo->player - 1].pointer;
}

bool itg_gizmo_has_pointer(const itg_world *world, itg_node node) {
    const itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    if (!gizmo || !itg_active(world, node))
        return false;

    itg_gizmo_rig rig = rig_now(world, node);
    return gizmo->state.held || itg_gizmo_part_at(&rig, pointer_of(world, gizmo, &rig.view));
}

/* ---- Dragging ---- */

/* Whoever hears it may change anything, so no pointer to a component lasts beyond this. */
static void tell(itg_world *world, itg_node node, const char *name) {
    itg_event event = {.name = itg_intern(world, name), .target = node};
    itg_gizmo_selected(world, node, &event.other, 1);
    itg_send(world, event);
}

static void end_drag(itg_world *world, itg_node node, bool cancelled) {
    itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    gizmo->state.held = ITG_NO_PART;
    gizmo->cancelled = cancelled;
    if (cancelled) {
        gizmo->state.change = ITG_NO_CHANGE;
        place_targets(world, node, ITG_NO_CHANGE);
    }
    tell(world, node, "gizmo_finish");
}

static bool is_dragging(const itg_world *world, itg_node node) {
    const itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    return gizmo && gizmo->state.held;
}

void itg_gizmo_cancel(itg_world *world, itg_node node) {
    if (is_dragging(world, node))
        end_drag(world, node, true);
}

void itg_gizmo_select(itg_world *world, itg_node node, const itg_node *nodes, int count) {
    if (is_dragging(world, node))
        end_drag(world, node, false);
    for (itg_node old; itg_gizmo_selected(world, node, &old, 1) > 0;)
        itg_detach(world, old, &itg_gizmo_target_type);

    itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    if (!gizmo)
        return;

    /* The press that picked them is not also a press on the gizmo that appears there. */
    gizmo->state.down = true;
    for (int i = 0; i < count; i++) {
        itg_gizmo_target *target = itg_attach(world, nodes[i], &itg_gizmo_target_type);
        if (target)
            *target = (itg_gizmo_target){.gizmo = itg_link_to(world, node)};
    }
}

static int action_called(itg_world *world, itg_node node, itg_blob name, const char *field) {
    itg_error error;
    int action = name ? itg_action_find(world, itg_text(world, name), &error) : -1;
    if (name && action < 0)
        itg_world_fail(world, "'%s': gizmo.%s: %s", itg_node_name(world, node), field, error.message);
    return action;
}

static itg_gizmo_event feed(itg_world *world, itg_node node, itg_gizmo *gizmo) {
    itg_gizmo_rig rig = rig_now(world, node);
    const itg_player_input *player = &itg_world_input(world)->players[gizmo->player - 1];
    char text[sizeof player->text + 1] = {0};
    memcpy(text, player->text, sizeof player->text);

    int grab = action_called(world, node, gizmo->grab_action, "grab_action");
    int cancel = action_called(world, node, gizmo->cancel_action, "cancel_action");
    itg_gizmo_input input = {pointer_of(world, gizmo, &rig.view), itg_action_down(world, gizmo->player, grab),
                             itg_action_pressed(world, gizmo->player, cancel) || rig.size == 0, text};
    return itg_gizmo_update(&gizmo->state, &rig, input);
}

static void late_update(itg_world *world, itg_node node, float dt) {
    (void)dt;
    itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    itg_change before = gizmo->state.change;
    itg_gizmo_event event = feed(world, node, gizmo);
    if (event == ITG_GIZMO_STARTED) {
        gizmo->cancelled = false;
        remember_targets(world, node);
        tell(world, node, "gizmo_start");
    } else if (event == ITG_GIZMO_CANCELLED) {
        end_drag(world, node, true);
    } else if (gizmo->state.held || event == ITG_GIZMO_FINISHED) {
        itg_change change = gizmo->state.change;
        place_targets(world, node, change);
        if (!itg_same_change(&before, &change))
            tell(world, node, "gizmo_change");
        if (event == ITG_GIZMO_FINISHED)
            tell(world, node, "gizmo_finish");
    }
}

/* A drag that was under way when its node was disabled stays where it had got to. */
static void activated(itg_world *world, itg_node node) {
    itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    gizmo->state = (itg_gizmo_state){.change = ITG_NO_CHANGE, .down = true};
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_gizmo *gizmo = itg_get(world, node, &itg_gizmo_type);
    double ticks = itg_canvas_time(canvas) / itg_world_dt(world) - (double)(itg_world_tick(world) - 1);
    itg_gizmo_rig rig = rig_in(world, node, *itg_canvas_view(canvas), itg_clamp((float)ticks, 0, 1));
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_canvas_clip(canvas, rig.view.viewport);
    rig.size *= itg_canvas_size(canvas).y / itg_canvas_screen_size(canvas).y;
    itg_draw_gizmo(canvas, &gizmo->state, &rig);
}

/* ---- The types ---- */

static const char *const modes[] = {"translate", "rotate", "scale", NULL};
static const char *const parts[] = {"none", "x", "y", "z", "yz", "xz", "xy", "view", NULL};

#define REPORT(label, member, kind, ...)                                                                               \
    ITG_FIELD(itg_gizmo, member, kind, .name = (label), .read_only = true, __VA_ARGS__)

static const itg_field fields[] = {
    ITG_FIELD(itg_gizmo, mode, ITG_CHOICE, .choices = modes, .doc = "Whether it shows arrows, rings or knobs."),
    ITG_FIELD(itg_gizmo, grab_action, ITG_TEXT, .doc = "The action that drags it while it is down."),
    ITG_FIELD(itg_gizmo, cancel_action, ITG_TEXT, .doc = "The action that cancels a drag."),
    ITG_FIELD(itg_gizmo, local_axes, ITG_BOOL,
              .doc = "Uses the first target's axes instead of the world's, as scaling always does."),
    ITG_FIELD(itg_gizmo, per_axis, ITG_BOOL, .doc = "Lets a scale differ from axis to axis."),
    ITG_FIELD(itg_gizmo, plane, ITG_BOOL, .doc = "Keeps to the XY plane, for a 2D game."),
    ITG_FIELD(itg_gizmo, snap, ITG_BOOL, .doc = "Goes by the three steps."),
    ITG_FIELD(itg_gizmo, move_step, ITG_FLOAT, .min = 0, .max = 1e6f, .doc = "In metres."),
    ITG_FIELD(itg_gizmo, turn_step, ITG_FLOAT, .min = 0, .max = 360, .doc = "In degrees."),
    ITG_FIELD(itg_gizmo, scale_step, ITG_FLOAT, .min = 0, .max = 100, .doc = "As a factor."),
    ITG_FIELD(itg_gizmo, size, ITG_FLOAT, .min = 8, .max = 2000, .doc = "The length of an arrow, in screen units."),
    ITG_FIELD(itg_gizmo, crosshair, ITG_BOOL,
              .doc = "Points with the middle of the view instead of the pointer, for a first-person game."),
    ITG_FIELD(itg_gizmo, camera, ITG_LINK,
              .doc = "The camera that it is pointed at through; with none, the active one."),
    ITG_FIELD(itg_gizmo, player, ITG_INT, .min = 1, .max = ITG_MAX_PLAYERS, .doc = "Whose pointer and actions."),
    REPORT("hovered", state.hovered, ITG_CHOICE, .choices = parts, .doc = "The part under the pointer."),
    REPORT("held", state.held, ITG_CHOICE, .choices = parts, .doc = "The part that is being dragged."),
    REPORT("move", state.change.move, ITG_VEC3, .doc = "How far the latest drag has moved, in world space."),
    REPORT("degrees", state.change.degrees, ITG_FLOAT, .doc = "How far it has turned, whole turns and all."),
    REPORT("factor", state.change.scale, ITG_VEC3, .doc = "How much it has scaled along each axis."),
    ITG_FIELD(itg_gizmo, cancelled, ITG_BOOL, .read_only = true, .doc = "Whether it was cancelled."),
};

static const itg_gizmo defaults = {
    .player = 1,
    .size = 90,
    .move_step = 0.25f,
    .turn_step = 15,
    .scale_step = 0.25f,
    .state.change = {.axis = {0, 0, 1}, .axes = {0, 0, 0, 1}, .scale = {1, 1, 1}},
};

const itg_component_type itg_gizmo_type = {
    .name = "gizmo",
    .doc = "Arrows, rings or knobs with which a player moves, turns or scales its targets.",
    .size = sizeof(itg_gizmo),
    .defaults = &defaults,
    ITG_FIELDS(fields),
    .late_update = late_update,
    .draw = draw,
    .activated = activated,
};

static const itg_field target_fields[] = {
    ITG_FIELD(itg_gizmo_target, gizmo, ITG_LINK, .doc = "The node of that gizmo."),
};

const itg_component_type itg_gizmo_target_type = {
    .name = "gizmo_target",
    .doc = "Its node is one of those that a gizmo moves. gizmo:select adds and removes it.",
    .size = sizeof(itg_gizmo_target),
    ITG_FIELDS(target_fields),
};
