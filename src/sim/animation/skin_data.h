/* What a `skin` says of its bones and of a brush's weights.
 *
 *     "bones": ["hips", {"path": "hips/thigh", "position": [0, -0.2], "angle": -90}]
 *     "weights": {"vertices": [{"id": 7, "weights": {"hips": 0.25, "hips/thigh": 0.75}}]}
 *
 * A bone's `position`, `rotation` or `angle`, and `scale` are where it stands, in the space of the skin's node, when
 * the mesh is at rest. Weights name bones as `bones` does, and vertices by their permanent ids. */
#pragma once

#include "core/assets/brush_mesh.h"
#include "core/base/map.h"

typedef struct {
    const char *path;
    itg_affine inverse_bind;
    bool bound; /* the skin says where it rests */
} itg_listed_bone;

typedef struct {
    ITG_ARRAY(itg_listed_bone) bones;
    itg_map by_name; /* itg_name | 1 */
    json_t *json;
} itg_bone_list;

/* The heaviest four, adding up to 1. */
typedef struct {
    uint32_t id;
    uint16_t joints[4];
    float weights[4];
} itg_vertex_weights;

typedef struct {
    ITG_ARRAY(itg_vertex_weights) vertices; /* their joints are places in `named` */
    itg_bone_list named;                    /* in the order that they first appear */
} itg_weight_list;

/* Both last as long as the blob, and give an empty list for the empty one. */
const itg_bone_list *itg_bone_list_of(itg_store *store, itg_blob bones, itg_error *error);
const itg_weight_list *itg_weight_list_of(itg_store *store, itg_blob weights, itg_error *error);
/* A place in the list, or -1. */
int itg_bone_named(const itg_bone_list *list, const char *path);

/* Adds to a vertex's weight for a joint, which stays only if it is among the heaviest four. */
void itg_add_weight(itg_vertex_weights *vertex, int joint, float weight);
/* Makes them add up to 1. False if they are all zero. */
bool itg_settle_weights(itg_vertex_weights *vertex);

/* ---- brush_weights.c ---- */

/* A bone at rest, from its own place to a child's, in the brush's space. */
typedef struct {
    itg_vec3 from, to;
    int joint;
} itg_bone_span;

/* Writes the weights of each of a mesh's vertices, with joints that are places in `bones`. A vertex that the list
 * leaves out, as one is after the mesh has been edited, takes after the vertices that it shares faces with. If none of
 * those has weights either, it follows the nearest of the spans, of which there must be one. */
void itg_weigh_brush(const itg_brush_mesh *mesh, const itg_weight_list *list, const itg_bone_list *bones,
                     const itg_bone_span *spans, int span_count, itg_vertex_weights *weights);
