/* What a 3D file holds, whatever its format: a tree of nodes, and the meshes, materials, skins and clips that they use.
 * The readers fill one in, and convert.h makes our files of it. Its images go straight into the bundle. */
#pragma once

#include "core/assets/model.h"
#include "tools/import/bundle.h"

enum { ITG_NONE = -1, ITG_MAX_SCENE_NODES = 1 << 20 };

typedef struct {
    const char *name;
    int parent, mesh, skin; /* or ITG_NONE */
    itg_transform transform;
    const float *weights; /* one for each of the mesh's morph targets, or NULL for the mesh's own */
    json_t *components;   /* "camera", "light" and "properties", as in a description; or NULL */
    bool shown;           /* it is part of the scene to import */
} itg_scene_node;

typedef struct {
    const char *name;
    int joint_count;
    const int *joints; /* nodes */
    const itg_affine *inverse_binds;
} itg_scene_skin;

typedef enum { ITG_KEYS_POSITION, ITG_KEYS_ROTATION, ITG_KEYS_SCALE, ITG_KEYS_WEIGHTS } itg_keys_field;
typedef enum { ITG_KEYS_LINEAR, ITG_KEYS_STEP, ITG_KEYS_CUBIC } itg_keys_kind;

typedef struct {
    int node;
    itg_keys_field field;
    itg_keys_kind kind;
    int count, width;
    const float *times;  /* never falling */
    const float *values; /* `width` for each key; cubic keys have three times that: slope in, value, slope out */
} itg_scene_keys;

typedef struct {
    const char *name; /* as the file has it */
    float duration;
    int track_count;
    const itg_scene_keys *tracks;
} itg_scene_clip;

typedef struct {
    const char *source; /* the file, for messages */
    const itg_conversion *how;
    itg_bundle *bundle;

    ITG_ARRAY(itg_scene_node) nodes; /* in the file's order */
    ITG_ARRAY(itg_model_mesh) meshes;
    ITG_ARRAY(itg_model_material) materials;
    ITG_ARRAY(itg_scene_skin) skins;
    ITG_ARRAY(itg_scene_clip) clips;

    ITG_ARRAY(void *) blocks;
    uint64_t bytes;
    itg_map names;
    int plain_material; /* counted from 1 */
} itg_scene;

void itg_scene_free(itg_scene *scene);

/* Zeroed memory that lasts as long as the scene. A small file can ask for a great deal, so counts that come from one
 * must first pass itg_scene_afford, which books them against one limit for the whole scene. */
void *itg_scene_block(itg_scene *scene, size_t count, size_t size);
const char *itg_scene_text(itg_scene *scene, const char *text);
bool itg_scene_afford(itg_scene *scene, uint64_t bytes, itg_error *error);

/* A name fit for a path, which none of the same `family` has had: "wall", "wall 2", and so on. */
const char *itg_scene_name(itg_scene *scene, uint64_t family, const char *wanted, const char *otherwise);
/* Says it once, after the file's name. */
void itg_scene_warn(const itg_scene *scene, const char *format, ...) ITG_PRINTF(2);

/* Each returns the index of what it adds. */
int itg_scene_add_node(itg_scene *scene, const char *name, int parent);
int itg_scene_add_material(itg_scene *scene, itg_model_material material);
/* For surfaces that name none. */
int itg_scene_plain_material(itg_scene *scene);

/* Return the image's path in the game. One that is missing or broken gives a warning and NULL. */
const char *itg_scene_add_image(itg_scene *scene, const char *name, itg_bytes file);
const char *itg_scene_add_image_file(itg_scene *scene, const char *path);

/* From linear light, clamped. */
itg_color itg_color_from_linear(const float rgb[3], float alpha);
void itg_color_bytes(itg_color color, uint8_t bytes[4]);

/* ---- Meshes ---- */

/* Triangles of one material, over vertices that other surfaces may share. Only positions and indices are needed. */
typedef struct {
    int material, vertex_count, index_count;
    const uint32_t *indices;
    const itg_vec3 *positions, *normals;
    const itg_tangent *tangents;
    const itg_vec2 *uvs[ITG_UV_SETS];
    const uint8_t (*colors)[4];
    const uint16_t (*joints)[4];
    const float (*weights)[4];
    const itg_morph_target *targets; /* as many as the mesh has, or NULL; any array in them may be NULL */
} itg_surface_draft;

typedef struct {
    const char *name;
    const itg_surface_draft *surfaces;
    const itg_morph_target *targets; /* for their names and weights */
    int surface_count, target_count;
} itg_mesh_parts;

/* Joins the surfaces, leaving out the vertices that they do not use. A surface with no normals is made flat, and one
 * with a normal map gains tangents. Errors give only the cause. */
bool itg_scene_add_mesh(itg_scene *scene, itg_mesh_parts parts, itg_error *error);

/* ---- The readers. Errors begin with the name of a file. ---- */

bool itg_read_gltf(itg_scene *scene, const char *path, itg_error *error);
bool itg_read_obj(itg_scene *scene, const char *path, itg_error *error);
/* FBX and .blend, which another program turns into glTF. */
bool itg_read_foreign(itg_scene *scene, const char *path, itg_error *error);
