/* What a stroke of the block-out tool would build. The same plan is drawn as the preview, and then built. */
#pragma once

#include "sim/content/model.h"
#include "tools/editor/editor.h"
#include "tools/editor/surfaces.h"

typedef enum {
    ITG_ROOM_BLOCK,
    ITG_FLOOR_BLOCK,
    ITG_WALL_BLOCK,
    ITG_DOORWAY_BLOCK,
    ITG_BOX_BLOCK,
    ITG_RAMP_BLOCK,
    ITG_STAIRS_BLOCK,
    ITG_BLOCK_KINDS,
} itg_block_kind;

typedef struct {
    itg_block_kind kind;
    itg_model_shape shape;
    itg_vec3 size;
    itg_transform pose; /* in world space */
    itg_id wall;        /* that a doorway is cut out of */
    itg_aabb gap;       /* the doorway, in that wall's space */
} itg_planned_block;

typedef ITG_ARRAY(itg_planned_block) itg_block_plan;

/* For a drag between two points at one level. A floor's top lies at that level, and all else stands on it. Walls are
 * centred on their lines, so that rooms side by side share one. Appends nothing for a drag that covers nothing. */
void itg_plan_blocks(itg_block_plan *plan, itg_block_kind kind, itg_vec3 from, itg_vec3 to, float height,
                     float thickness);
/* Through the box that was hit, and any others that lie against it there. Its middle goes by `step`. */
void itg_plan_doorway(itg_block_plan *plan, const itg_editor *editor, itg_surface_hit hit, itg_vec2 size, float step);

/* As one undo step. */
void itg_build_plan(itg_editor *editor, const itg_block_plan *plan);
