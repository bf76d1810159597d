/* How a tile map collides. Its grid is searched in place, so its size costs nothing. */
#pragma once

#include "sim/content/tilemap.h"
#include "sim/physics/proxy.h"

/* What a map's tilesets say about collision. It copies all that it needs. */
typedef struct itg_tile_shapes itg_tile_shapes;

/* A tileset that cannot be read gives whole cells. */
itg_tile_shapes *itg_tile_shapes_new(const itg_world *world, const itg_tilemap *map);
void itg_tile_shapes_free(itg_tile_shapes *shapes);
/* Equal for maps whose shapes are. */
uint64_t itg_tile_shapes_key(const itg_world *world, const itg_tilemap *map);

bool itg_tile_shapes_have_one_way(const itg_tile_shapes *shapes);

/* In the proxy's own space, and flat. */
itg_aabb itg_tiles_bounds(const itg_proxy *proxy);
/* `box` is in the proxy's own space. Whole squares side by side come as one piece. */
void itg_tiles_visit(const itg_proxy *proxy, itg_aabb box, itg_piece_visitor *visit, void *context);
