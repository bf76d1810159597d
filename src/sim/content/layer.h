/* `layer`: parallax, tint, visibility and drawing order for a node and all below it. */
#pragma once

#include "integral/component.h"
#include "integral/view.h"

typedef struct {
    itg_vec2 parallax;
    itg_color tint;
    int32_t sort; /* itg_sort_mode */
    bool visible, own_physics, unused[2];
} itg_layer;

extern const itg_component_type itg_layer_type;

/* Layers within layers multiply. This is the product of those on a node and above it. */
itg_vec2 itg_parallax_of(const itg_world *world, itg_node node);
/* How far from its world position a thing with that parallax appears. Zoom plays no part. */
itg_vec3 itg_parallax_offset(itg_vec2 parallax, const itg_view *view);
/* The same for a node: add it to a world position to find where that appears. Zero on the screen. */
itg_vec3 itg_layer_offset(const itg_world *world, itg_node node, const itg_view *view);
/* Whether what is on it touches nothing on any other layer. With parallax it must not, as it is not where it seems. */
static inline bool itg_layer_is_apart(const itg_layer *layer) {
    return layer->own_physics || layer->parallax.x != 1 || layer->parallax.y != 1;
}
/* False under a layer that is not visible. */
bool itg_layer_shows(const itg_world *world, itg_node node);
