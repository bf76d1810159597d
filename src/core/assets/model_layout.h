/* What the reader and the writer of model files share.
 *
 * The data file is little-endian arrays with nothing between them. For each mesh in turn: positions, normals, those of
 * itg_vertex_arrays that it has, indices, and each morph target's positions and normals. Then each skin's matrices. */
#pragma once

#include "core/assets/model.h"

enum { ITG_MODEL_FORMAT = 1, ITG_VERTEX_ARRAY_COUNT = 6 };

typedef struct {
    const char *name;
    size_t member; /* the offset of its pointer in itg_model_mesh */
    size_t size;   /* for one vertex */
    bool floats;
} itg_vertex_array;

/* The arrays that a mesh may lack. */
extern const itg_vertex_array itg_vertex_arrays[ITG_VERTEX_ARRAY_COUNT];

extern const char *const itg_material_map_names[ITG_MAP_COUNT], *const itg_alpha_mode_names[];

typedef struct {
    char text[17];
} itg_model_checksum;

itg_model_checksum itg_model_checksum_of(const void *data, size_t size);

/* Its texts point into `json`. */
bool itg_model_material_read(const json_t *json, itg_model_material *material, itg_error *error);
/* Only what differs from the default. */
json_t *itg_model_material_json(const itg_model_material *material);
