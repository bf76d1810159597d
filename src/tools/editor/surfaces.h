/* Rays against what the level shows: models and brushes by their triangles, and the rest by their bounds. It needs no
 * colliders. */
#pragma once

#include "integral/view.h"
#include "tools/editor/stage.h"

typedef struct {
    itg_id id;
    float distance;
    itg_vec3 point, normal; /* which faces the ray */
} itg_surface_hit;

/* For a piece at a pose. Replaces `hit` if it finds a nearer one. The backs of faces are passed through, as they are
 * not drawn. */
bool itg_piece_cast(const itg_stage *stage, const itg_piece *piece, const itg_affine *matrix, itg_sight ray,
                    itg_surface_hit *hit);
