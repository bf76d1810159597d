/* Transform gizmos: arrows, rings and knobs that move, turn and scale things under the pointer.
 *
 * The `gizmo` component does all of it for nodes, in the tick, so that it rewinds and replays. Beneath it is a state
 * machine over plain data, which the editor uses too, and which can drag anything. Neither allocates. */
#pragma once

#include "integral/component.h"
#include "integral/draw.h"

typedef enum { ITG_GIZMO_TRANSLATE, ITG_GIZMO_ROTATE, ITG_GIZMO_SCALE } itg_gizmo_mode;

/* An axis is an arrow, a ring or a knob. A plane is named for the axes that lie in it. The view's part moves across
 * the view, turns about the line of sight, or scales evenly. */
typedef enum {
    ITG_NO_PART,
    ITG_X_PART,
    ITG_Y_PART,
    ITG_Z_PART,
    ITG_YZ_PART,
    ITG_XZ_PART,
    ITG_XY_PART,
    ITG_VIEW_PART,
} itg_gizmo_part;

/* ---- What a drag does ---- */

/* Scales along `axes` and turns about `axis`, both round the pivot, and then moves. All in world space. */
typedef struct {
    itg_vec3 pivot, move;
    itg_vec3 axis; /* of unit length */
    float degrees;
    itg_quat axes;
    itg_vec3 scale;
} itg_change;

#define ITG_NO_CHANGE ((itg_change){.axis = {0, 0, 1}, .axes = {0, 0, 0, 1}, .scale = {1, 1, 1}})

bool itg_same_change(const itg_change *a, const itg_change *b);
/* How far it takes a point. */
itg_vec3 itg_change_shift(const itg_change *change, itg_vec3 point);
/* What becomes of a transform below a parent. A transform cannot shear, so each of its axes takes the scale of the
 * change's axis that is nearest to it. Below a parent that flattens space, it stays as it is. */
itg_transform itg_change_transform(const itg_change *change, const itg_affine *parent, itg_transform local);

/* ---- The state machine ---- */

/* Which gizmo shows, and where. A drag keeps to the pivot, the axes and the mode that it began with, but follows the
 * view and the step as they change. */
typedef struct {
    itg_view view;
    itg_gizmo_mode mode;
    itg_vec3 pivot;
    itg_quat axes;
    itg_vec3 anchor; /* the point that a move along the world's axes snaps to the grid. Other moves go by whole steps */
    float size;      /* the length of an arrow, in the view's pixels */
    float step;      /* to snap to, in metres, degrees or factors; zero for none */
    bool per_axis;   /* a scale may differ from axis to axis */
    bool flat;       /* for 2D: nothing leaves the XY plane */
    bool mirrors;    /* a scale may be negative */
} itg_gizmo_rig;

/* A zeroed one is idle. It has no pointers and no padding, so it may be World state. */
typedef struct {
    int32_t hovered, held; /* each an itg_gizmo_part */
    itg_change change;     /* since the drag began */
    char typed[16];

    /* Private. */
    int32_t mode;
    itg_vec3 grabbed, anchor;
    itg_vec3 normal, arm; /* of the plane that it keeps to; from the pivot to the pointer, when last seen */
    itg_vec2 pressed, tangent;
    itg_vec3 amount; /* before snapping */
    bool down, sliding, unused[2];
} itg_gizmo_state;

typedef struct {
    itg_vec2 pointer; /* in the view's pixels */
    bool down, cancel;
    const char *text; /* typed since the last call, or NULL */
} itg_gizmo_input;

typedef enum {
    ITG_GIZMO_IDLE,
    ITG_GIZMO_STARTED,
    ITG_GIZMO_CHANGED,
    ITG_GIZMO_FINISHED,  /* the change may be new */
    ITG_GIZMO_CANCELLED, /* the change is none again */
} itg_gizmo_event;

itg_gizmo_event itg_gizmo_update(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_gizmo_input input);

/* A part that is too nearly edge-on to drag calmly is neither found nor drawn. */
itg_gizmo_part itg_gizmo_part_at(const itg_gizmo_rig *rig, itg_vec2 pixel);
/* Begins a drag as if a part were pressed: for dragging a thing by its body, at the point `grabbed`. */
void itg_gizmo_grab(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_gizmo_part part, itg_vec2 pixel,
                    itg_vec3 grabbed);
/* During a drag: digits and '.' give its amount, '-' turns that round, '\b' takes one back, and 'x', 'y' and 'z' choose
 * an axis, or in capitals the plane across it. Returns false for any other character. */
bool itg_gizmo_key(itg_gizmo_state *state, const itg_gizmo_rig *rig, char character);

/* The pen must be in pixel space. */
void itg_draw_gizmo(itg_canvas *canvas, const itg_gizmo_state *state, const itg_gizmo_rig *rig);
/* The drag's amount in a few words, such as "X +1.50 m". */
void itg_gizmo_describe(const itg_gizmo_state *state, char *text, size_t size);

/* ---- The component ----
 *
 * It sends "gizmo_start", "gizmo_change" and "gizmo_finish" to its own node, each with the first of its targets as
 * `other`. A drag that is cancelled finishes too, with `cancelled` set and the targets back where they were. */

typedef struct {
    itg_link camera;
    itg_blob grab_action, cancel_action;
    int32_t mode, player;
    float size, move_step, turn_step, scale_step;
    bool local_axes, per_axis, plane, crosshair, snap;
    bool cancelled, unused[2];
    itg_gizmo_state state;
} itg_gizmo;

/* On each node that a gizmo has hold of. */
typedef struct {
    itg_link gizmo;
    itg_transform before; /* private: as the drag began */
    bool dragged, unused[7];
} itg_gizmo_target;

extern const itg_component_type itg_gizmo_type, itg_gizmo_target_type;

/* Replaces its targets, and first finishes any drag. With none, it does not show. */
void itg_gizmo_select(itg_world *world, itg_node node, const itg_node *nodes, int count);
/* Writes up to `capacity` of its targets, in a repeatable order. Returns how many it has. */
int itg_gizmo_selected(const itg_world *world, itg_node gizmo, itg_node *nodes, int capacity);
/* Whether it is being dragged or the pointer is on it now: a press is then the gizmo's, and not for picking. */
bool itg_gizmo_has_pointer(const itg_world *world, itg_node node);
/* Ends any drag, and puts its targets back. */
void itg_gizmo_cancel(itg_world *world, itg_node node);
