/* An LDtk project as a bundle: a sector for each level, and a zone for each depth of each world. */
#pragma once

#include "tools/import/import.h"
#include "tools/import/ldtk/project.h"

extern const itg_importer itg_ldtk_importer;

typedef struct {
    const itg_ldtk_project *project;
    const itg_conversion *how;
    itg_bundle *bundle;
    float pixels_per_metre;
    json_t *images;   /* paths in the game, by the project's own names for them */
    itg_map tilesets; /* from a tileset or a kind of layer, by its address, to its path in the game */
    itg_error *error;
} itg_ldtk_converter;

/* A layer of a level on its way to becoming nodes. */
typedef struct {
    const itg_ldtk_layer *layer;
    itg_id id;
    itg_vec2 origin; /* in metres, in the level's one space */
    bool solid;      /* all of it */
    bool solid_values[ITG_LDTK_MOST_VALUES + 1];
} itg_ldtk_scope;

static inline itg_vec2 itg_ldtk_in_metres(const itg_ldtk_converter *converter, itg_vec2 pixel) {
    return itg_v2(pixel.x / converter->pixels_per_metre, -pixel.y / converter->pixels_per_metre);
}

/* An id that is the same in every import: that of a part of `owner`, or of the whole project for 0. */
itg_id itg_ldtk_id(const itg_ldtk_converter *converter, itg_id owner, const char *part, uint64_t number);

/* ---- convert_assets.c. Each brings its file into the bundle once, and gives its path there, or NULL. ---- */

/* `width` and `height` are those of the stand-in, for an image that cannot be read by its kind. */
const char *itg_ldtk_image(itg_ldtk_converter *converter, const char *name, int width, int height);
const char *itg_ldtk_tileset_file(itg_ldtk_converter *converter, const itg_ldtk_tileset *tileset);
/* A tileset for an IntGrid, in which each value is the id of a tile of its colour. */
const char *itg_ldtk_values_file(itg_ldtk_converter *converter, const itg_ldtk_layer_kind *kind);

/* ---- convert_tiles.c ---- */

bool itg_ldtk_convert_tiles(itg_ldtk_converter *converter, const itg_ldtk_scope *scope);
bool itg_ldtk_convert_cells(itg_ldtk_converter *converter, const itg_ldtk_scope *scope);

/* ---- convert_entities.c ---- */

bool itg_ldtk_convert_entities(itg_ldtk_converter *converter, const itg_ldtk_scope *scope);
/* Gives a node `properties`. Points count in cells of `grid` pixels from `origin`. */
void itg_ldtk_add_fields(const itg_ldtk_converter *converter, json_t *node, const char *class_name,
                         const json_t *fields, itg_vec2 origin, int grid);
