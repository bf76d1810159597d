/* A scene becomes a model file, its clips, a prefab that mirrors its tree, and a level that holds one instance. */
#pragma once

#include "core/assets/clip.h"
#include "tools/import/import.h"
#include "tools/import/models/scene.h"

extern const itg_importer itg_gltf_importer, itg_obj_importer, itg_fbx_importer, itg_blend_importer;

/* Reads a file of any of those kinds. Free the scene whether or not this succeeds. */
bool itg_read_scene(itg_scene *scene, const char *path, const itg_conversion *how, itg_bundle *bundle,
                    itg_error *error);

/* ---- tree.c ---- */

typedef struct {
    const char *name, *path; /* unique among its siblings, and from the top; NULL for a node that is not shown */
    itg_id id;               /* the same after the file is exported again */
    int depth;               /* 1 for a child of the prefab's top node */
    bool solid, unseen;
} itg_tree_node;

typedef struct {
    itg_scene *scene;
    itg_id top;
    itg_tree_node *nodes; /* as the scene's, and in its memory */
    int *order, count;    /* of those that are shown, each parent before its children */
} itg_tree;

/* Errors give only the cause. */
bool itg_tree_build(itg_tree *tree, itg_scene *scene, itg_error *error);

/* ---- pose.c ---- */

/* The clip as its file will have it, with a track for each of its own, in order. */
json_t *itg_convert_clip(const itg_tree *tree, const itg_scene_clip *clip);

typedef struct {
    const itg_tree *tree;
    itg_affine *matrices; /* in the world, by node */
    const float **morphs; /* by node */
    itg_aabb bounds;      /* zero if there are no triangles */
    itg_vec3 centroid;
    itg_vec3 facing; /* the mean of the normals, by area */
    int64_t triangles;
} itg_scene_pose;

/* By the code that poses and skins in a game. With a NULL `clip`, at rest. It lasts as long as the scene. */
bool itg_pose_scene(const itg_tree *tree, const itg_scene_clip *clip, float time, itg_scene_pose *pose,
                    itg_error *error);

/* ---- level.c ---- */

/* Adds the instance, light if the scene has none, ground if nothing in it is solid, and places where a hero may start.
 */
void itg_convert_level(const itg_scene_pose *rest, const char *name);
/* footholds.c: level places that are outside every solid mesh, the most inviting first. */
void itg_find_footholds(const itg_scene_pose *rest);

/* ---- facts.c and picture.c ---- */

bool itg_inspect_model(const char *path, itg_inspection asked, json_t *facts, itg_error *error);
/* Draws a converted bundle from the front, a little above and to one side, on a transparent background. */
bool itg_draw_model(const itg_bundle *bundle, const itg_engine *engine, itg_image *picture, itg_error *error);
