/* `surface`: how what a node draws takes light. */
#pragma once

#include "integral/component.h"
#include "integral/draw.h"

typedef struct {
    itg_blob normal_map;
    itg_color emissive;
    float glow;
    bool lit, unused[3];
} itg_node_surface;

extern const itg_component_type itg_surface_type;

/* The component as a pen takes it. */
itg_surface itg_surface_for_pen(const itg_world *world, const itg_node_surface *surface);
