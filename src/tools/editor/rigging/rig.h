/* The Rig tool. Its four stages take a picture to a mesh, bones, weights and poses. All but the last show, and edit,
 * the rest pose. */
#pragma once

#include "sim/animation/weight_table.h"
#include "tools/editor/rigging/puppet.h"
#include "tools/editor/tools/tools.h"

#define ITG_ICON_RIG "\uf1ae"

extern const itg_viewport_tool itg_rig_tool;

typedef enum { ITG_RIG_MESH, ITG_RIG_BONES, ITG_RIG_WEIGHTS, ITG_RIG_POSE, ITG_RIG_STAGES } itg_rig_stage;

/* What one stage does with the left button. Any but the last two may be NULL. */
typedef struct {
    const char *name, *hint;
    /* Returns the label of the undo step that lasts until the button comes up, or NULL if there is nothing to do. */
    const char *(*press)(itg_editor *editor);
    /* Whenever the mouse has moved, once it has left the spot. */
    void (*drag)(itg_editor *editor);
    /* Within that step. */
    void (*release)(itg_editor *editor, bool dragged);
    /* Escape, Enter or a right click, or the stage is left. Returns whether there was anything to end. */
    bool (*stop)(itg_editor *editor);
    void (*draw)(itg_editor *editor, itg_canvas *canvas);
    void (*options)(itg_editor *editor);
} itg_rig_hands;

extern const itg_rig_hands itg_tracing_hands, itg_bone_hands, itg_weight_hands, itg_pose_hands;

/* ---- tool.c ---- */

/* Takes up the tool if need be. */
void itg_rig_enter(itg_editor *editor, itg_rig_stage stage);
/* Whether the tool is in hand and has a character, which is then drawn in the puppet's pose. */
bool itg_rig_holding(itg_editor *editor);
bool itg_rig_posing(itg_editor *editor);
/* The puppet, in the pose that the stage shows. */
itg_puppet *itg_rig_puppet(itg_editor *editor);
/* Before the game is drawn; itg_puppet_undress follows. */
void itg_rig_dress(itg_editor *editor);

/* ---- figure.c ---- */

typedef enum { ITG_NO_GRIP, ITG_JOINT_GRIP, ITG_BONE_GRIP } itg_grip_kind;

typedef struct {
    itg_grip_kind kind;
    int joint; /* for a bone, the one that it turns about */
} itg_bone_grip;

itg_vec2 itg_puppet_pixel(const itg_editor *editor, const itg_puppet *puppet, itg_vec3 point);
/* The point under a pixel that is as far from the eye as `beside`. */
itg_vec3 itg_puppet_point(const itg_editor *editor, const itg_puppet *puppet, itg_vec2 pixel, itg_vec3 beside);
/* Of joints in one place, it is the selected one, or else the first. */
itg_bone_grip itg_bone_under_mouse(const itg_editor *editor, const itg_puppet *puppet);
/* Pens are in pixel space. `space` takes the mesh to the world. */
void itg_draw_bones(itg_editor *editor, itg_canvas *canvas, itg_color color, itg_bone_grip lit);
void itg_draw_bone(const itg_editor *editor, itg_canvas *canvas, itg_vec2 from, itg_vec2 to, itg_color color);
void itg_draw_puppet_wires(itg_editor *editor, itg_canvas *canvas, float strength);
/* The mesh at rest, or NULL; `pixels`, unless NULL, becomes a new array of where its vertices show. */
const itg_brush_mesh *itg_puppet_mesh(itg_editor *editor, itg_vec2 **pixels);

#define ITG_REST_COLOR ((itg_color){1, 0.78f, 0.36f, 1})
#define ITG_POSE_COLOR ((itg_color){0.45f, 0.8f, 1, 1})

/* ---- tracing.c ---- */

/* Makes the puppet's sprite a brush that looks the same, or traces its brush anew. It joins any open undo step. */
void itg_rig_trace(itg_editor *editor);
/* Adds a node for one of the game's images, and traces it. */
void itg_rig_picture(itg_editor *editor, const char *path);

/* ---- bones.c ---- */

/* For the inspector, while the tool is in hand: a bone's new name, or its new position at rest, goes into its skin and
 * its clips too. False for any other edit. */
bool itg_edit_bone_field(itg_editor *editor, itg_id id, const char *path, const json_t *value);

/* ---- binding.c ---- */

/* The weights of the puppet's mesh, with a column for each of its joints. */
itg_weight_table itg_read_weights(itg_editor *editor);
/* Both are commands, and also note where every bone rests. */
bool itg_write_weights(itg_editor *editor, const itg_weight_table *table, itg_error *error);
bool itg_bind_automatically(itg_editor *editor, itg_error *error);
bool itg_puppet_is_bound(itg_editor *editor);

/* ---- skeleton.c: commands that keep skins, clips and the state machine in step with the bones ---- */

/* Keeps the joints below it where they are, unless `with_children`. The point is in the root's space. */
bool itg_move_joint(itg_editor *editor, int joint, itg_vec3 point, bool with_children, itg_error *error);
bool itg_rename_bone(itg_editor *editor, int joint, const char *name, itg_error *error);
bool itg_reparent_bone(itg_editor *editor, int joint, int parent, itg_error *error);
/* Its children and its weights go to its parent. */
bool itg_delete_bone(itg_editor *editor, int joint, itg_error *error);
/* A new item of a skin's `bones`, for the skin on the joint `mesh`. */
json_t *itg_bone_json(const itg_puppet *puppet, int mesh, int joint);
