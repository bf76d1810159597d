/* The scenery is what the View remembers of a World's models and brushes, so that those that keep still cost a frame
 * nothing each. It is no part of the World's state. */
#pragma once

#include "sim/content/content.h"

extern const itg_system itg_scenery_system;

/* Takes in what has changed. It comes before the two below, once for all the views of a frame. */
void itg_scenery_update(const itg_world *world);
/* Draws every model and brush in a pass with a 3D view. */
void itg_scenery_draw(const itg_world *world, itg_canvas *canvas, const itg_draw_options *options);
/* Draws one node's model through the pen, in a flat view. */
void itg_scenery_draw_model(const itg_world *world, itg_node node, itg_canvas *canvas);

/* For each slot, zero if it leads to no `draw` hook, or else one more than the number of its children that do. Slot 0
 * stands for the top. In a 3D view that leaves out what itg_scenery_draw shows. NULL in a World with no scenery. */
const int *itg_scenery_find_drawers(const itg_world *world, bool spatial, float alpha);
