/* A flat figure of triangles as a few convex prisms, extruded along Z about zero. */
#pragma once

#include "core/base/array.h"
#include "core/geometry/box_tree.h"
#include "core/geometry/hull.h"
#include "sim/physics/proxy.h"

typedef struct {
    itg_hull *hull; /* of depth 1; NULL for a rectangle, which fills its bounds */
    itg_aabb bounds;
} itg_prism;

/* A zeroed one is empty. */
typedef struct {
    ITG_ARRAY(itg_prism) list;
    itg_aabb bounds;    /* flat, in XY */
    itg_box_tree *tree; /* only where there are many */
} itg_prisms;

/* Three corners a triangle, wound either way. The points' z is dropped, and so are triangles with no area. */
void itg_prisms_add(itg_prisms *prisms, const itg_vec3 *points, const uint32_t *corners, int triangle_count);
void itg_prisms_clear(itg_prisms *prisms);

itg_shape itg_prism_shape(const itg_prism *prism, const itg_affine *pose, float depth);

/* Visits those whose bounds touch the XY extent of `box`, which is in the prisms' own space. Each piece is `model` with
 * a shape, and with the prism's index added to its id. Returns false if the visitor did. */
bool itg_prisms_visit(const itg_prisms *prisms, itg_aabb box, const itg_affine *pose, float depth, itg_piece model,
                      itg_piece_visitor *visit, void *context);
