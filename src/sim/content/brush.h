/* `brush`: a flat shape that is drawn, and that physics makes solid. */
#pragma once

#include "core/assets/brush_mesh.h"
#include "integral/component.h"

typedef enum { ITG_ANCHOR_WORLD, ITG_ANCHOR_NODE } itg_texture_anchor;

typedef struct {
    itg_blob points; /* itg_vec3[]: a simple outline. With none, `mesh` is the shape */
    itg_blob mesh;   /* see core/assets/brush_mesh.h */
    itg_blob texture, shader;
    itg_color color;
    itg_vec2 texture_scale, texture_offset;
    float texture_angle;
    int32_t texture_anchor; /* itg_texture_anchor */
    float depth;
    bool solid, one_way, casts_shadow, visible;
} itg_brush;

extern const itg_component_type itg_brush_type;

/* Its shape in its node's space, from either field; never NULL, but it may be empty. Good until the next sweep. */
const itg_brush_mesh *itg_brush_shape(itg_store *store, const itg_brush *brush);
/* From the node's space to a tiled texture's. `anchor` takes the node's space to the one that the texture is fixed in.
 */
itg_affine itg_brush_mapping(const itg_brush *brush, itg_affine anchor, bool y_down);
