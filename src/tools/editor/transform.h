/* Moving, turning and scaling the selection. A grip remembers where everything was, so each frame of a drag sets it
 * afresh from there and nothing drifts. A change's pivot is where it appears: before any layer's parallax is taken off.
 */
#pragma once

#include "integral/gizmo.h"
#include "tools/editor/editor.h"

typedef struct {
    itg_id id;
    itg_transform local;
    itg_affine space, to_local; /* the space that its position, or its vertices, are in; and the inverse */
    itg_affine matrix;
    itg_vec3 offset; /* its lens's */
    json_t *brush;   /* for a brush whose vertices move, its fields; NULL for a whole node */
    int first, count;
} itg_held;

typedef struct {
    int index;
    itg_vec3 position;
} itg_held_vertex;

/* A zeroed one holds nothing. */
typedef struct {
    ITG_ARRAY(itg_held) held;
    ITG_ARRAY(itg_held_vertex) vertices;
    int weight; /* how much there is to rewrite in applying it, in vertices */
} itg_grip;

/* Takes hold of the selected nodes and vertices, once each, that are not locked, and that are on the screen or not. */
void itg_grip_take(itg_grip *grip, const itg_editor *editor, bool on_screen);
/* By Document commands. A brush that would become invalid keeps its last shape; the first such refusal is returned. */
bool itg_grip_apply(const itg_grip *grip, itg_editor *editor, itg_change change, itg_error *error);
/* Shows, by a sample of dots, where applying it would put things. The pen must be in pixel space. */
void itg_grip_preview(const itg_grip *grip, const itg_editor *editor, itg_canvas *canvas, itg_change change);
void itg_grip_release(itg_grip *grip);

/* Sets, by one command, just those of a node's position, rotation and scale that differ. */
bool itg_editor_set_pose(itg_editor *editor, itg_id id, itg_transform pose, itg_error *error);

/* What the selection covers, where it appears. False if nothing. `first` is the first piece that counts, which decides
 * between those in the world and those on the screen. */
bool itg_editor_selection_bounds(const itg_editor *editor, itg_aabb *bounds, const itg_piece **first);

/* One undo step. */
void itg_editor_transform(itg_editor *editor, const char *label, itg_change change);
