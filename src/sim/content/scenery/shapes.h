/* The meshes that need no file: a model's built-in shapes, and a brush as a prism. */
#pragma once

#include "sim/content/brush.h"
#include "sim/content/model.h"

/* A zeroed one is empty. */
typedef struct {
    ITG_ARRAY(itg_vec3) positions, normals;
    ITG_ARRAY(itg_vec2) uvs;
    itg_buffer colors; /* four bytes a vertex, or none */
    ITG_ARRAY(uint32_t) indices;
    itg_model_part part;
    bool translucent; /* some vertex is */
} itg_made_mesh;

void itg_made_mesh_free(itg_made_mesh *made);
/* It points into `made`. */
itg_model_mesh itg_made_mesh_view(itg_made_mesh *made);

/* Both empty the mesh first. A shape's UVs are in metres. */
void itg_make_shape(itg_made_mesh *made, const itg_node_model *model);
/* `mapping` gives the UVs of a shape that has none. `positions`, unless NULL, stand in for the shape's own. */
void itg_make_prism(itg_made_mesh *made, const itg_brush_mesh *shape, const itg_vec3 *positions, float depth,
                    const itg_affine *mapping);
