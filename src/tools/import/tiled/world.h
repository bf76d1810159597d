/* A Tiled world: which maps it has, and where. The maps themselves are read one at a time. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/path.h"
#include "integral/math.h"

#define ITG_TILED_MAP_SUFFIXES ".tmx", ".tmj", ".json", ".xml"
#define ITG_TILED_WORLD_SUFFIX ".world"

typedef struct {
    itg_path path;
    itg_path name;     /* as the world gives it; empty for a map that is on its own */
    itg_vec2 position; /* of its pixel (0, 0), with y down */
} itg_tiled_member;

typedef ITG_ARRAY(itg_tiled_member) itg_tiled_world;

/* Those that it lists, and then those that its patterns find; there is at least one. A file that is not named as a
 * world is taken as a map on its own. Free the array whether or not this succeeds. */
bool itg_tiled_read_world(const char *path, itg_tiled_world *world, itg_error *error);
