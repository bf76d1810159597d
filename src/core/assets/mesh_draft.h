/* A brush's mesh while it is being reshaped. Vertices are named by index, which holds until itg_draft_prune; ids are
 * permanent, and whatever is new gets one that nothing else in the draft has had. */
#pragma once

#include "core/assets/brush_mesh.h"

/* Points closer than this, in the brush's own metres, are in the same place. */
#define ITG_DRAFT_TOLERANCE 5e-4f

typedef struct {
    uint32_t id;
    itg_vertex vertex;
} itg_draft_vertex;

typedef struct {
    uint32_t id;
    int corners[3]; /* counter-clockwise */
} itg_draft_face;

typedef ITG_ARRAY(int) itg_draft_indices;

/* A zeroed one is empty. */
typedef struct {
    ITG_ARRAY(itg_draft_vertex) vertices;
    ITG_ARRAY(itg_draft_face) faces;
    uint32_t last_vertex_id, last_face_id;
    bool has_uvs;
} itg_draft;

itg_draft itg_draft_of(const itg_brush_mesh *mesh);
void itg_draft_free(itg_draft *draft);

static inline itg_vec3 itg_draft_position(const itg_draft *draft, int vertex) {
    return draft->vertices.items[vertex].vertex.position;
}
/* The index of the vertex with an id, or -1. */
int itg_draft_find(const itg_draft *draft, uint32_t id);
/* The face whose side runs from one vertex to the other, or -1. `opposite`, which may be NULL, gets its third. */
int itg_draft_face_along(const itg_draft *draft, int from, int to, int *opposite);

/* Drops the vertices that no face uses. */
void itg_draft_prune(itg_draft *draft);
/* Whether a brush's `points` could say all that it does, but for its inner edges. If so, `ring` is the vertices in
 * order. */
bool itg_draft_outline(const itg_draft *draft, itg_draft_indices *ring);
/* For a brush's `mesh`. */
json_t *itg_draft_json(const itg_draft *draft);

/* ---- Reshaping (mesh_edit.c). A new vertex takes the colour and the UV of the place where it is. ---- */

/* Adds a vertex a share `along` of the way from one end of an edge to the other, and returns it. */
int itg_draft_split_edge(itg_draft *draft, int from, int to, float along);
/* The vertex at a point, which is added on an edge or in a face if need be; or -1 if the point is off the mesh. */
int itg_draft_insert(itg_draft *draft, itg_vec2 point);
/* Makes an inner edge join the other two corners of its faces. False if the four do not bulge on all sides. */
bool itg_draft_turn_edge(itg_draft *draft, int from, int to);
/* Joined to the mesh wherever a corner lies on it. Refuses one with no area, or that overlaps a face. */
bool itg_draft_add_triangle(itg_draft *draft, const itg_vec2 corners[3], itg_error *error);

/* Makes the others one with the first, at their middle. Faces that this flattens go. */
void itg_draft_weld(itg_draft *draft, const int *vertices, int count);
/* Gives some faces a copy of a vertex, if others use it too. Returns the vertex that they then have. */
int itg_draft_detach(itg_draft *draft, int vertex, const int *faces, int count);

/* Removes all that lies within an outline, which may reach past the mesh. Refuses one that is not simple, or that
 * misses. (mesh_cut.c) */
bool itg_draft_cut(itg_draft *draft, const itg_vec3 *outline, int count, itg_error *error);
