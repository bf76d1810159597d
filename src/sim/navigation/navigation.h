/* Navigation as the rest of the engine sees it. The debug view belongs to the View, and never changes the World. */
#pragma once

#include "integral/draw.h"
#include "integral/navigation.h"

extern const itg_system itg_navigation_system;

/* Chooses whose ground itg_navigation_draw shows: a valid walker's, or nobody's for NULL. */
void itg_navigation_show(const itg_world *world, const itg_walker *walker);
/* Begins a pass over the last one, with the same view, and draws in it. With nothing shown it does nothing. */
void itg_navigation_draw(const itg_world *world, itg_canvas *canvas);

/* How many tiles have ever been worked out. It is the cache's, for tests and benchmarks. */
int64_t itg_navigation_tiles_built(const itg_world *world);
