/* A level's atlas is its level.json: where each sector lies, so that neighbours are found without opening them.
 *
 *     {"format": 1, "start": "street", "reach": 24, "zones": {"town": {"layers": "town-sky", "sectors": {
 *         "common": {},
 *         "street": {"position": [0, 0], "size": [64, 32]}}}}}
 *
 * `position` is a sector's least corner. With two numbers in `size` it has any depth; with none it is always loaded.
 * The nodes of every sector are in the level's one space: `position` does not offset them.
 * `layers` names a file among the sectors' that is loaded while any of the zone's sectors is.
 * `start` is where the player is looked for first, and `reach` is how near a player a sector is loaded, in metres. */
#pragma once

#include "core/base/array.h"
#include "core/base/json.h"
#include "core/base/map.h"
#include "integral/math.h"
#include "integral/store.h"

typedef enum { ITG_BOUNDED_SECTOR, ITG_BOUNDLESS_SECTOR, ITG_ZONE_LAYERS } itg_sector_kind;

typedef struct {
    itg_aabb bounds; /* empty unless it is bounded */
    itg_sector_kind kind;
    int name, zone; /* where they begin in the atlas's text */
} itg_sector;

typedef struct {
    ITG_ARRAY(itg_sector) sectors; /* in the file's order, each zone's layers ahead of its sectors */
    ITG_ARRAY(itg_aabb) groups;    /* the bounds of each run of sectors */
    itg_map index_by_name;
    itg_buffer text;
    const itg_sector *start; /* or NULL */
    float reach;
    bool streams; /* some sector is bounded */
} itg_atlas;

/* Errors name the place in the file, but not the file. */
itg_atlas *itg_atlas_read(const json_t *file, itg_error *error);
void itg_atlas_free(itg_atlas *atlas);
/* That of one version of a level.json, which lasts as long as the version. Errors name `path`. */
const itg_atlas *itg_atlas_from(itg_store *store, itg_blob version, const char *path, itg_error *error);

static inline const char *itg_sector_name(const itg_atlas *atlas, const itg_sector *sector) {
    return sector ? atlas->text.items + sector->name : "";
}
static inline const char *itg_sector_zone(const itg_atlas *atlas, const itg_sector *sector) {
    return sector ? atlas->text.items + sector->zone : "";
}

/* By itg_name of its name; or NULL. */
const itg_sector *itg_atlas_find(const itg_atlas *atlas, itg_blob name);
/* By name; or NULL with an error that suggests the nearest. */
const itg_sector *itg_atlas_need(const itg_atlas *atlas, const char *name, itg_error *error);
/* The next bounded sector after `previous` (NULL to begin) that overlaps a box; or NULL. */
const itg_sector *itg_atlas_next_in(const itg_atlas *atlas, itg_aabb box, const itg_sector *previous);
/* The smallest sector that holds a point, or NULL. */
const itg_sector *itg_atlas_at(const itg_atlas *atlas, itg_vec3 point);
/* The layers of a sector's zone, or NULL. */
const itg_sector *itg_atlas_layers(const itg_atlas *atlas, const itg_sector *sector);
/* A sector's entry in the file. Bounds that are empty give a boundless one. */
json_t *itg_sector_entry(itg_aabb bounds);
/* The bounds of a rectangle at any depth. */
itg_aabb itg_flat_bounds(itg_rect rect);
