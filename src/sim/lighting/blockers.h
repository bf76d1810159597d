/* Models and brushes as they block light, for the files of this folder. */
#pragma once

#include "sim/content/scenery/stock.h"
#include "sim/lighting/gather.h"

typedef struct {
    itg_stocked *stocked;
    itg_affine inverse; /* from the world to its mesh */
    itg_aabb bounds;
} itg_blocker;

typedef struct {
    ITG_ARRAY(itg_blocker) all;
} itg_blockers;

/* Whether light is worked out in 3D: the active camera's view is not flat, or there is no camera but there are models.
 */
bool itg_world_is_spatial(const itg_world *world);

/* In place of itg_gather_casters: makes the lighting ask the meshes what is in shadow. */
void itg_gather_blockers(const itg_gathering *gathering, itg_blockers *blockers);
/* Adds the outline of each model that touches the region, as a flat caster. */
void itg_cast_models(const itg_gathering *gathering, itg_aabb region);
