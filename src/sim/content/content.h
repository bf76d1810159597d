/* The whole tree as something to look at: drawing it, and the extent and the files of what it shows. */
#pragma once

#include "core/draw/canvas.h"
#include "integral/component.h"

typedef struct {
    float alpha;          /* how far through the last tick: 1 draws the World as it is now */
    const itg_view *view; /* in place of the World's cameras, or NULL */
    bool without_parallax, without_screen, without_light;
    /* If given, and true of a node, that node's own `draw` hooks are passed over, but not its children's. */
    bool (*leave_out)(void *context, itg_node node);
    void *context;
} itg_draw_options;

/* The service of this name, if there is one, is called as each view's pass begins. It says if it lit the pass. */
#define ITG_LIGHTING_SERVICE "lighting"

typedef struct {
    bool (*light_pass)(const itg_world *world, itg_canvas *canvas, const itg_draw_options *options);
} itg_lighting_service;

/* Adds a pass for each view, and carries the `draw` hooks down the tree in each. The last pass stays open. */
void itg_draw_world(itg_canvas *canvas, const itg_world *world, itg_draw_options options);

/* The bounds, in its own space, of a node's sprite, text, brush, model and tile map. False if it shows none of them. */
bool itg_content_bounds(const itg_world *world, itg_node node, itg_aabb *bounds);

/* Reads a file of the kind that an asset field names, and the files that it names in turn. For a "shader", `path` is
 * the shader's name. Of a kind that is not drawn it checks only that the file is there. */
bool itg_asset_check(itg_library *library, const char *kind, const char *path, itg_error *error);
/* The same for a tile map's tilesets; it also refuses a cell whose tile they lack. */
bool itg_tilemap_check_files(const itg_world *world, itg_node node, itg_error *error);
