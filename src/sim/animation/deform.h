/* Morphing and skinning a mesh's vertices, with no World. */
#pragma once

#include "core/assets/model.h"

/* Room for a mesh's vertices. `normals` and `tangents` may be NULL, and are not written if the mesh has none. */
typedef struct {
    itg_vec3 *positions, *normals;
    itg_tangent *tangents;
} itg_deformed;

/* Adds the morph targets, by a weight for each, and then moves every vertex by its four joints. `palette` takes the
 * mesh's space to the result's for each joint: the bone's matrix times its inverse bind. Either may be NULL, which
 * skips that step. Returns the bounds of the positions. */
itg_aabb itg_deform(const itg_model_mesh *mesh, const float *morphs, const itg_affine *palette, itg_deformed out);
/* The same bits without vector instructions. */
itg_aabb itg_deform_slowly(const itg_model_mesh *mesh, const float *morphs, const itg_affine *palette,
                           itg_deformed out);
