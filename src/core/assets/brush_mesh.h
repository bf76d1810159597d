/* A brush's mesh: triangles in XY whose vertices and faces have permanent ids, so that a selection or an undo step
 * outlives other edits. As JSON:
 *
 *     {"vertices": [{"id": 1, "position": [0, 0], "uv": [0, 1], "color": [1, 0, 0]}, ...],
 *      "faces": [{"id": 1, "corners": [1, 2, 3]}, ...]}
 *
 * Ids are whole numbers from 1, and corners are vertex ids, wound either way. A position may have a z. `color` is white
 * unless given. If no vertex has a `uv`, the brush's texture is tiled instead. */
#pragma once

#include "core/base/json.h"
#include "integral/draw.h"
#include "integral/store.h"

/* Everything is in the order of the JSON. */
typedef struct {
    int vertex_count, face_count, edge_count;
    itg_vertex *vertices;
    uint32_t (*faces)[3]; /* indices into `vertices`, counter-clockwise */
    uint32_t *vertex_ids, *face_ids;
    uint32_t (*edges)[2]; /* the boundary: sides that only one face has, which lies to their left */
    itg_aabb bounds;      /* ITG_AABB_EMPTY with no vertices */
    bool has_uvs;
} itg_brush_mesh;

/* Both last as long as the blob. The first takes a blob of itg_vec3, and numbers its vertices and faces from 1. */
const itg_brush_mesh *itg_mesh_of_outline(itg_store *store, itg_blob points, itg_error *error);
const itg_brush_mesh *itg_mesh_of_blob(itg_store *store, itg_blob mesh);

/* Between the JSON above and a blob's bytes. */
bool itg_brush_mesh_decode(const json_t *json, itg_buffer *out, itg_error *error);
json_t *itg_brush_mesh_encode(itg_bytes bytes);
/* A mesh of either origin as JSON, for an edit to change and write back. */
json_t *itg_brush_mesh_json(const itg_brush_mesh *mesh);
json_t *itg_mesh_vertex_json(uint32_t id, itg_vertex vertex, bool with_uv);
json_t *itg_mesh_face_json(uint32_t id, const uint32_t corners[3]);
