/* What keeps rain and snow off: solid colliders as they are now, and interior rooms. */
#pragma once

#include "core/base/array.h"
#include "integral/node.h"

typedef struct {
    itg_affine into_room;
    itg_aabb box;
    float facade; /* how much of its exterior look shows */
} itg_interior;

typedef struct {
    const itg_world *world;
    ITG_ARRAY(itg_interior) interiors;
} itg_shelter;

/* Gathers the interiors afresh. `shift` is where the points that will be asked about appear, less where they are. */
void itg_shelter_survey(itg_shelter *shelter, const itg_world *world, itg_vec3 shift);

/* The first that holds a point, or NULL. */
const itg_interior *itg_interior_at(const itg_shelter *shelter, itg_vec3 point);

typedef struct {
    float distance;  /* from the point, and negative if it never gets that far. INFINITY if nothing stops it */
    itg_vec3 normal; /* of the collider; zero if an interior stops it */
} itg_landing;

/* Where something stops that falls from the sky through `point`, along a unit `direction`, for `beyond` metres more. */
itg_landing itg_find_landing(const itg_shelter *shelter, itg_vec3 point, itg_vec3 direction, float beyond);

/* The part of the line from `origin`, in lengths of `direction`, that is inside a box narrows [*enter, *leave]. False
 * if nothing is left. */
bool itg_clip_line(itg_aabb box, itg_vec3 origin, itg_vec3 direction, float *enter, float *leave);
