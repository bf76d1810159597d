/* Turns a Tiled map, or a world of them, into a bundle.
 *
 * Below a map's top node a cell is a metre each way and the map's top left corner is the origin, so its pixel (x, y)
 * is at (x / cell.x, -y / cell.y). The top node moves and scales that to the level's pixels per metre. Layers lie a
 * little apart along Z, behind and before a hero at z = 0. */
#pragma once

#include "tools/import/import.h"
#include "tools/import/tiled/map.h"
#include "tools/import/tiled/world.h"

extern const itg_importer itg_tiled_importer;

/* ---- What the convert_*.c files share ---- */

/* What lasts from one map of a world to the next. */
typedef struct {
    const itg_conversion *how;
    itg_bundle *bundle;
    json_t *named_files; /* where images and tilesets have gone in the game, by their sources */
    itg_map taken_ids;
    int map_count;
    bool start_is_named; /* rather than only of the right class */
} itg_tiled_shared;

bool itg_tiled_convert_map(itg_tiled_shared *shared, const itg_tiled_member *member, const itg_tiled_map *map,
                           itg_error *error);

typedef struct {
    const itg_tiled_map *map;
    const itg_tiled_member *member;
    itg_tiled_shared *shared;
    const itg_conversion *how;
    itg_bundle *bundle;
    itg_file_list image_paths, tileset_paths; /* in the game, by the map's indices */
    itg_map object_ids;                       /* from Tiled's id for an object to its node's */
    const itg_tiled_object *marker;           /* where the hero starts, or NULL */
} itg_tiled_converter;

/* What holds for a layer's contents, counting the groups above it. */
typedef struct {
    itg_id id;
    bool solid, one_way;
} itg_tiled_scope;

/* convert_map.c. A node's id comes from the `kind` of thing and a number that Tiled keeps for it, so that it is the
 * same at the next import. Adding returns the description, for the caller to fill in. */
itg_id itg_tiled_new_id(itg_tiled_converter *converter, const char *kind, uint64_t number);
itg_id itg_tiled_object_id(const itg_tiled_converter *converter, int number); /* zero if no object has it */

/* convert_assets.c */
bool itg_tiled_convert_assets(itg_tiled_converter *converter, itg_error *error);
/* Gives `owner` a class and properties under these keys, if there are any. */
void itg_tiled_convert_properties(itg_tiled_converter *converter, json_t *owner, const char *class_name,
                                  const char *values_key, const json_t *properties);
/* The same as a node's `properties` component. */
void itg_tiled_add_properties(itg_tiled_converter *converter, json_t *node, const char *class_name,
                              const json_t *properties);

/* convert_objects.c */
void itg_tiled_convert_objects(itg_tiled_converter *converter, const itg_tiled_layer *layer, itg_tiled_scope scope);
/* Where the feet of one who stands at an object go, in its layer's pixels. */
itg_vec2 itg_tiled_feet_at(const itg_tiled_map *map, const itg_tiled_object *object);

/* convert_shapes.c. All is in pixels, with y down. */

typedef ITG_ARRAY(itg_vec3) itg_tiled_path;
typedef ITG_ARRAY(itg_tiled_path) itg_tiled_outlines;

/* An object's corners from its position, unturned. True if they are a simple outline, and false for a mere line. */
bool itg_tiled_trace(const itg_tiled_object *object, itg_tiled_path *path);
/* A tile's collision shapes as simple outlines, from its top left. */
itg_tiled_outlines itg_tiled_tile_outlines(const itg_tiled_tile *tile);
void itg_tiled_outlines_free(itg_tiled_outlines *outlines);
/* From an object's own pixels to those of its layer or tile. */
itg_vec2 itg_tiled_place(const itg_tiled_object *object, itg_vec2 point);

json_t *itg_tiled_path_json(const itg_tiled_path *path);
