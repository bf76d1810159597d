/* Making and changing a tileset's file. Each call gives a new reference, and changes no JSON that it was given. */
#pragma once

#include "core/assets/tileset.h"

typedef struct {
    int tile_width, tile_height, margin, spacing; /* in pixels */
} itg_atlas_layout;

/* Of as many whole tiles as an image of that size holds. NULL if it holds none. */
json_t *itg_tileset_of_atlas(const char *image, int width, int height, itg_atlas_layout layout, itg_error *error);

/* Replaces the reference in `file` with one to a file in which a tile has `value`, which it takes, under a key; NULL
 * leaves the key out. A tile that has nothing to say is not listed. */
void itg_tileset_set(json_t **file, int tile, const char *key, json_t *value);
/* A tile's `terrain`, for itg_tileset_set: NULL if it has no marks. */
json_t *itg_terrain_marks_json(const uint8_t marks[8]);

/* Changes a terrain, counted from 1; one past the last adds one. */
json_t *itg_tileset_with_terrain(const json_t *file, int terrain, itg_terrain value);
/* Its marks go too, and those of later terrains are numbered anew. */
json_t *itg_tileset_without_terrain(const itg_tileset *tileset, int terrain);
