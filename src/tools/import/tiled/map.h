/* A Tiled map as plain data, with its tilesets, templates and images read in and every reference checked.
 *
 * Lengths are in the map's pixels, with y down. Properties are a JSON object of plain values, or NULL. Among them a
 * colour is [r, g, b, a], an object is {"@object": ID} and a file is {"@file": PATH, "name": AS WRITTEN}. */
#pragma once

#include "core/assets/tile_layout.h"
#include "core/base/json.h"
#include "core/base/map.h"
#include "integral/math.h"

#define ITG_TILED_OBJECT_KEY "@object"
#define ITG_TILED_FILE_KEY "@file"

/* Zero for no tile; otherwise one more than an index into the map's `tiles`, with any of the flips below. The
 * diagonal one, which swaps x and y, comes first. */
typedef uint32_t itg_tiled_cell;

#define ITG_TILED_FLIP_X 0x80000000u
#define ITG_TILED_FLIP_Y 0x40000000u
#define ITG_TILED_FLIP_DIAGONAL 0x20000000u
#define ITG_TILED_TURN_120 0x10000000u /* means nothing except to a hexagon */
#define ITG_TILED_FLIPS (ITG_TILED_FLIP_X | ITG_TILED_FLIP_Y | ITG_TILED_FLIP_DIAGONAL | ITG_TILED_TURN_120)
#define ITG_TILED_NUMBER 0x0fffffffu

enum { ITG_TILED_NONE = -1 }; /* for an index */

typedef struct {
    const char *path; /* empty for one that is inside the file */
    itg_buffer bytes; /* as in a file */
    int width, height;
    int32_t color_key; /* the 0xRRGGBB that stands for transparent, or ITG_TILED_NONE */
} itg_tiled_image;

typedef enum {
    ITG_TILED_RECTANGLE,
    ITG_TILED_ELLIPSE,
    ITG_TILED_CAPSULE,
    ITG_TILED_POINT,
    ITG_TILED_POLYGON,
    ITG_TILED_POLYLINE,
    ITG_TILED_TEXT,
    ITG_TILED_TILE,
} itg_tiled_shape;

/* Tiled's word for each shape. */
extern const char *const itg_tiled_shape_names[];

typedef struct {
    const char *text;
    float pixel_size;
    itg_color color;
    bool wrap;
    itg_vec2 alignment; /* from 0 (left, top) to 1 */
} itg_tiled_text;

typedef ITG_ARRAY(itg_vec2) itg_tiled_points;

/* With all that it inherits from its template and its tile. */
typedef struct {
    int id; /* zero in old maps */
    const char *name, *class_name;
    json_t *properties;
    itg_tiled_shape shape;
    itg_vec2 position, size;
    float rotation; /* in degrees clockwise, about `position` */
    float slant;    /* for a shape on isometric ground, a cell's width over its height; otherwise zero */
    float opacity;
    bool visible;
    itg_tiled_cell cell;
    itg_tiled_points points; /* relative to `position` */
    itg_tiled_text text;
} itg_tiled_object;

typedef ITG_ARRAY(itg_tiled_object) itg_tiled_objects;

typedef struct {
    int tile, milliseconds;
} itg_tiled_frame;

typedef struct {
    int tileset, id, image;
    itg_rect source; /* its part of the image */
    const char *class_name;
    json_t *properties;
    ITG_ARRAY(itg_tiled_frame) frames;
    itg_tiled_objects collision; /* from the tile's top left */
} itg_tiled_tile;

typedef struct {
    const char *name;
    const char *path;   /* empty for one that is inside the map */
    uint32_t first_gid; /* zero for one that only a template uses */
    int first_tile, tile_count;
    itg_map tiles_by_id; /* from an id plus one */
    int sheet;           /* the image that is cut into tiles, or ITG_TILED_NONE for a collection of images */
    int columns, margin, spacing;
    itg_vec2 offset;
    itg_vec2 anchor;  /* the place in a tile object that is its position, from (0, 0) at the top left to (1, 1) */
    itg_vec2 diamond; /* the size of the isometric cell that its collision shapes lie in, or zero */
    bool fits_grid, keeps_aspect;
    const char *class_name;
    json_t *properties;
} itg_tiled_tileset;

typedef struct {
    int x, y, width, height; /* in cells */
} itg_tiled_area;

typedef struct {
    itg_tiled_area area;
    itg_tiled_cell *cells; /* row by row */
} itg_tiled_chunk;

typedef enum { ITG_TILED_TILE_LAYER, ITG_TILED_OBJECT_LAYER, ITG_TILED_IMAGE_LAYER, ITG_TILED_GROUP } itg_tiled_kind;

/* Its own values, without those of the groups above it. */
typedef struct {
    itg_tiled_kind kind;
    int id; /* zero in old maps */
    int parent;
    const char *name, *class_name, *blend_mode;
    json_t *properties;
    bool visible;
    itg_color tint; /* with the opacity */
    itg_vec2 offset, parallax;

    ITG_ARRAY(itg_tiled_chunk) chunks;
    itg_tiled_objects objects; /* in the order that they are drawn */
    int image;
    bool repeat_x, repeat_y;
} itg_tiled_layer;

typedef struct {
    const char *path, *class_name;
    json_t *properties;
    int width, height, tile_width, tile_height;
    itg_tile_layout layout; /* for cells whose y is ours: -1 for the top row, and counting upwards */
    itg_vec2 cell;          /* the size that Tiled lays tiles out by */
    bool side_is_odd;       /* a hexagon's side, in pixels, which Tiled rounds down and takes a pixel off the map for */
    bool infinite;
    bool draws_leftward, draws_upward;
    itg_vec2 parallax_origin;
    itg_color background; /* transparent for none */

    ITG_ARRAY(itg_tiled_image) images;
    ITG_ARRAY(itg_tiled_tileset) tilesets;
    ITG_ARRAY(itg_tiled_tile) tiles;
    ITG_ARRAY(itg_tiled_layer) layers; /* from back to front, each group before its members */
    json_t *kept;                      /* owns every text and all properties */
} itg_tiled_map;

/* Reads a map, as TMX or JSON whatever its name. NULL on failure. */
itg_tiled_map *itg_tiled_read(const char *path, itg_error *error);
/* The same for one of many. An image that they share is checked once, and noted in `sound_images`. */
itg_tiled_map *itg_tiled_read_among(const char *path, itg_map *sound_images, itg_error *error);
void itg_tiled_free(itg_tiled_map *map);

/* The cell must not be empty. */
const itg_tiled_tile *itg_tiled_tile_in(const itg_tiled_map *map, itg_tiled_cell cell);
/* Whether a property of that name, in any letter case, is true; `otherwise` if there is none. */
bool itg_tiled_flag(const json_t *properties, const char *name, bool otherwise);

int64_t itg_tiled_count_tiles(const itg_tiled_map *map);
int itg_tiled_count_objects(const itg_tiled_map *map);
/* The smallest area that holds a layer's tiles; empty if it has none. */
itg_tiled_area itg_tiled_layer_area(const itg_tiled_layer *layer);
/* The same over all layers for an infinite map, and the whole of any other. */
itg_tiled_area itg_tiled_map_area(const itg_tiled_map *map);
/* The layer's offset together with those of its groups. */
itg_vec2 itg_tiled_total_offset(const itg_tiled_map *map, const itg_tiled_layer *layer);
/* The pixels that some cells cover. */
itg_tiled_area itg_tiled_pixels_of(const itg_tiled_map *map, itg_tiled_area cells);
/* The pixel that is the origin of the map's layout. */
itg_vec2 itg_tiled_layout_origin(const itg_tiled_map *map);
/* The pixels that Tiled's own picture of the map covers, before and after it makes room for the layers' offsets. */
itg_tiled_area itg_tiled_frame_area(const itg_tiled_map *map);
itg_tiled_area itg_tiled_picture_area(const itg_tiled_map *map);

/* From isometric ground, which is measured in cells' heights along both of its axes, to pixels. */
static inline itg_vec2 itg_tiled_slanted(itg_vec2 ground, float slant) {
    return itg_v2((ground.x - ground.y) * slant / 2, (ground.x + ground.y) / 2);
}
