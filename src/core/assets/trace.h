/* A mesh that covers what is painted in an image, with its holes and islands, in even triangles that bend well. */
#pragma once

#include "core/assets/image.h"
#include "core/assets/mesh_draft.h"

enum { ITG_LEAST_DETAIL = 4, ITG_MAX_DETAIL = 48 };

typedef struct {
    itg_rect source;      /* in pixels; a zero size is the whole image */
    itg_affine placement; /* from the source's pixels to the mesh's space */
    int detail;           /* about how many triangles span the source's longer side */
    float threshold;      /* the alpha, from 0 to 1, above which a pixel is painted */
} itg_tracing;

/* Fills an empty draft, with UVs into the image. It fails if nothing is painted, or if the outline is too ragged. */
bool itg_trace_image(const itg_image *image, itg_tracing tracing, itg_draft *draft, itg_error *error);
