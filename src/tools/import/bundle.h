/* What an importer makes of a file: the nodes of a level and the files that they name, in our formats, in memory. */
#pragma once

#include "core/assets/image.h"
#include "core/base/transaction.h"
#include "sim/document/atlas.h"
#include "sim/game/engine.h"
#include "tools/import/fields.h"

typedef struct {
    const char *level;  /* names the top node, and seeds the ids */
    const char *folder; /* where in the game the files go */
    const char *const *solid;
    int solid_count;
    bool solid_may_be_stale; /* a name in `solid` that the file lacks is no error */
    bool solid_unless_told;  /* a still model is solid all over, unless `solid` or its own names say where */
    bool art_only;           /* for a picture: no background, text, shapes or parallax */
    itg_log *log;
} itg_conversion;

typedef struct {
    json_t *nodes;         /* descriptions by id, each parent before its children */
    json_t *index;         /* the level.json */
    json_t *homes;         /* the sectors of top nodes, by id; one that has none goes in the first sector */
    json_t *tilesets;      /* by path */
    itg_transaction files; /* the rest, as bytes */

    itg_rect bounds; /* what a camera should keep to, in metres; empty for no limit */
    itg_vec2 start;  /* where a hero's feet go */
    bool has_start;

    itg_vec2 pixels_per_metre;
    itg_rect picture; /* what a picture of it covers, in its pixels with y down */

    /* A model's. With `has_start`, the first foothold is where the file puts the hero. */
    json_t *prefab;                /* descriptions as in `nodes`; NULL for a map */
    itg_aabb extent;               /* of the prefab, at rest */
    itg_vec3 facing;               /* the mean of its normals, by area: zero if it is closed */
    ITG_ARRAY(itg_vec3) footholds; /* where a hero's feet might go, the best first */
    itg_vec3 start_facing;         /* with `has_start`, the way that the file turns the hero */
} itg_bundle;

/* The path of a model's prefab in the game. */
itg_path itg_imported_prefab(const char *name);

itg_bundle itg_bundle_new(void);
void itg_bundle_free(itg_bundle *bundle);

/* How thick everything solid is, in metres, so that it meets a hero at z = 0 whatever its layer. */
#define ITG_IMPORTED_DEPTH 2.0f

/* The z of one of `count` layers, where those up to `hero_layer` are just behind the hero and the rest just in front.
 */
float itg_imported_depth(int layer, int hero_layer, int count);

/* The least that holds both. One with no width counts for nothing. */
itg_rect itg_rect_joined(itg_rect a, itg_rect b);

/* Returns the node's description, for more fields. */
json_t *itg_bundle_add_node(itg_bundle *bundle, itg_id id, itg_id parent, int order, const char *name);
/* A flat colour over an area of its parent's space. */
void itg_bundle_add_background(itg_bundle *bundle, itg_id id, itg_id parent, itg_rect area, float z, itg_color color);
/* Gives a top node a sector of its own, with much that name, over an area in metres, and a room for the
 * in-game map. The node must have its position by now. */
void itg_bundle_add_sector(itg_bundle *bundle, itg_id top, const char *zone, const char *name, itg_rect area);
/* Adds a sector to a level.json. */
void itg_list_sector(json_t *index, const char *zone, const char *name, itg_aabb bounds);

/* NULL unless the name is that of an image which the engine reads. */
const char *itg_image_suffix(const char *path);
/* Adds a file with much that name, and returns its path. */
json_t *itg_bundle_add_file(itg_bundle *bundle, const char *folder, const char *name, const char *suffix,
                            const itg_buffer *bytes);

/* A path in `folder` that no file of the bundle has, in any letter case, and that every system can store. */
itg_path itg_bundle_free_path(const itg_bundle *bundle, const char *folder, const char *stem, const char *suffix);
/* `name` with whatever some system forbids in a file's name replaced. Never empty. */
itg_path itg_safe_file_name(const char *name);

/* An engine with no folder, whose World holds the bundle and nothing else. A prefab stands at the origin. */
itg_engine *itg_bundle_open(const itg_bundle *bundle, itg_error *error);
