/* A model: meshes, their materials and their skins, from a file named NAME.model.json and the binary file that it
 * names. It has no tree of its own: nodes, usually a prefab's, place its meshes. docs/importing-models.md has the
 * format.
 *
 * Whatever the reader returns has been checked: every index is in range and every number is finite. */
#pragma once

#include "core/assets/image.h"
#include "core/base/json.h"

#include <stdint.h>

#define ITG_MODEL_SUFFIX ".model.json"

enum {
    ITG_MAX_MODEL_VERTICES = 1 << 24, /* in a mesh */
    ITG_MAX_MODEL_INDICES = 3 << 24,
    ITG_MAX_MODEL_JOINTS = 1 << 16,
    ITG_MAX_MORPH_TARGETS = 1024,
    ITG_UV_SETS = 2,
};

/* As in glTF. The first and last hold sRGB colours, and the rest plain numbers. */
typedef enum {
    ITG_MAP_COLOR,
    ITG_MAP_METALLIC_ROUGHNESS, /* green is roughness, and blue is metallic */
    ITG_MAP_NORMAL,             /* in tangent space, green up */
    ITG_MAP_OCCLUSION,          /* red */
    ITG_MAP_EMISSIVE,
    ITG_MAP_COUNT
} itg_material_map_kind;

typedef struct {
    const char *image; /* a path in the game; NULL when the material has no such map */
    int uv_set;
    itg_image_filter filter; /* nearest: square texels; linear: no mipmaps */
    itg_wrap wrap_u, wrap_v;
    itg_vec2 offset, scale;
    float rotation; /* in degrees; see itg_material_map_transform */
    float strength; /* of a normal or occlusion map */
} itg_material_map;

typedef enum { ITG_ALPHA_OPAQUE, ITG_ALPHA_MASK, ITG_ALPHA_BLEND } itg_alpha_mode;

/* Each factor multiplies its map, in linear light. */
typedef struct {
    const char *name;          /* unique in the model */
    itg_color color, emissive; /* sRGB */
    float metallic, roughness, emissive_strength;
    itg_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    itg_material_map maps[ITG_MAP_COUNT];
} itg_model_material;

/* A run of a mesh's indices. */
typedef struct {
    int first_index, index_count;
    int material; /* always one of the model's */
} itg_model_part;

typedef struct {
    itg_vec3 direction; /* of growing u */
    float sign;         /* the bitangent is cross(normal, direction) * sign */
} itg_tangent;

/* What a weight of 1 adds to each vertex. */
typedef struct {
    const char *name;
    float weight; /* at rest */
    const itg_vec3 *positions;
    const itg_vec3 *normals; /* or NULL */
} itg_morph_target;

typedef struct {
    const char *name; /* unique in the model */
    int vertex_count, index_count, part_count, target_count;
    const itg_vec3 *positions, *normals;
    const uint32_t *indices;     /* triangles, anticlockwise from the front */
    const itg_model_part *parts; /* in order, covering the indices */
    itg_aabb bounds;             /* of `positions` */

    /* Each of these may be NULL. There are tangents whenever an imported part has a normal map and UVs. */
    const itg_tangent *tangents;
    const itg_vec2 *uvs[ITG_UV_SETS]; /* (0, 0) is an image's top left */
    const uint8_t (*colors)[4];       /* sRGB and alpha, which multiply the material's colour */
    const uint16_t (*joints)[4];      /* places in a skin's lists, all below `joint_count` */
    const float (*weights)[4];        /* heaviest first, adding up to 1; there when `joints` is */
    const itg_morph_target *targets;
    int joint_count; /* the least that a skin must have to pose this mesh */
} itg_model_mesh;

/* A skinned vertex lies, in the world, at the weighted sum of bone's world matrix * inverse bind * position. */
typedef struct {
    const char *name; /* unique in the model */
    int joint_count;
    const char *const *joints; /* each bone's path below the root of the imported prefab, such as "rig/hips/spine" */
    const itg_affine *inverse_binds;
} itg_model_skin;

typedef struct {
    const itg_model_mesh *meshes;
    const itg_model_material *materials;
    const itg_model_skin *skins;
    int mesh_count, material_count, skin_count;
} itg_model;

/* The model in a version of a file: itg_world_file's in a tick. It lasts as long as that blob, and so does every
 * pointer in it. The file holds its data's checksum, so one version is always one model. Errors begin with `path`. */
const itg_model *itg_model_from(itg_library *library, itg_blob version, const char *path, itg_error *error);
/* The latest version, for the View. */
const itg_model *itg_model_latest(itg_library *library, const char *path, itg_error *error);

/* By name, where "" is the first. NULL, with an error that suggests the nearest name, when there is none. */
const itg_model_mesh *itg_model_find_mesh(const itg_model *model, const char *name, itg_error *error);
const itg_model_skin *itg_model_find_skin(const itg_model *model, const char *name, itg_error *error);

/* White, matt and opaque, with no maps. */
itg_model_material itg_model_material_default(void);
/* Takes (u, v, 0) of a vertex to the place in the image. */
itg_affine itg_material_map_transform(const itg_material_map *map);

/* Appends the two files of a model. `data_path` is where the caller will put `data`, relative to the game. The meshes'
 * `bounds` and `joint_count` are not read. */
void itg_model_write_data(const itg_model *model, itg_buffer *data);
void itg_model_write(const itg_model *model, const char *data_path, const itg_buffer *data, itg_buffer *text);
