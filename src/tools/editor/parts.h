/* A brush's vertices, edges and triangles, by the keys that handles and the selection have for them. */
#pragma once

#include "core/assets/brush_mesh.h"
#include "sim/handles/selection.h"

typedef void itg_part_visitor(void *context, itg_handle_key key, const uint32_t indices[3]);

/* Visits each part of one kind, with as many indices of vertices as it has. An edge inside the mesh comes once. */
void itg_visit_parts(const itg_brush_mesh *mesh, uint64_t owner, itg_handle_kind kind, itg_part_visitor *visit,
                     void *context);
/* Visits the edges that two faces share. */
void itg_visit_inner_edges(const itg_brush_mesh *mesh, uint64_t owner, itg_part_visitor *visit, void *context);
