/* `fade`: makes a node and all below it translucent. Rooms and zones cross-fade their looks with it. */
#pragma once

#include "integral/component.h"

typedef struct {
    float opacity;
} itg_fading;

extern const itg_component_type itg_fade_type;

/* The node's own: 1 without a `fade`. */
float itg_opacity(const itg_world *world, itg_node node);
/* Adds a `fade` only once one is needed. */
void itg_set_opacity(itg_world *world, itg_node node, float opacity);
