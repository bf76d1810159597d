/* The map: the rooms and sectors that the players have been in, and the `map` component, which draws them. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_id id;                   /* a room's, if it is authored */
    itg_blob name, sector, zone; /* a sector's name is its `sector` too */
    itg_aabb bounds;             /* as it was last entered */
    bool is_room, interior, unused[6];
} itg_seen_place;

/* In the order in which they were first entered. */
const itg_seen_place *itg_seen_places(const itg_world *world, int *count);

typedef struct {
    itg_vec2 size;
    float scale;
    itg_color background, color, highlight;
} itg_map_view;

extern const itg_component_type itg_map_type;
