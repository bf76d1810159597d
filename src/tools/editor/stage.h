/* The open level as the viewport needs it: one flat array with each authored node's pose, extent and shape, which
 * follows the Document in time that depends on what changed. */
#pragma once

#include "core/assets/brush_mesh.h"
#include "core/assets/tile_layout.h"
#include "sim/game/engine.h"

/* For the filter and for icons. A node is of the first kind that fits. */
typedef enum {
    ITG_BRUSH_PIECE,
    ITG_TILEMAP_PIECE,
    ITG_SPRITE_PIECE,
    ITG_TEXT_PIECE,
    ITG_CAMERA_PIECE,
    ITG_MODEL_PIECE,
    ITG_COLLIDER_PIECE,
    ITG_OTHER_PIECE,
    ITG_PIECE_KINDS,
} itg_piece_kind;

/* Bits of a piece's flags. Each holds for all below the node too. */
enum { ITG_HIDDEN = 1, ITG_LOCKED = 2, ITG_DISABLED = 4, ITG_ON_SCREEN = 8 };

typedef struct {
    itg_id id, parent;
    itg_id layer;  /* the nearest node at or above it that has a layer, or 0 */
    itg_id leader; /* the highest node above it that is an actor or an instance of a prefab, or 0 */
    double order;
    json_t *data; /* the description that the rest was read from */
    itg_piece_kind kind;
    unsigned flags;
    bool is_layer, is_actor; /* an actor has a mover or a body */
    bool has_children;
    int below;   /* how many of the pieces that follow it are below it */
    bool listed; /* the viewport's, to mark those that it has in view */

    itg_affine matrix; /* authored, in world space; on the screen, in screen units */
    itg_vec2 parallax;
    itg_aabb bounds;            /* in its own space; ITG_AABB_EMPTY if it has no extent */
    itg_aabb extent;            /* the same in world space, or else its origin */
    itg_blob shape;             /* a brush's points or mesh, or a tile map's cells */
    const itg_brush_mesh *mesh; /* NULL unless it is a brush */
    itg_tile_layout layout;     /* a tile map's */

    bool strayed; /* its live node is elsewhere, at `live`, so that `matrix` is where its ghost is */
    itg_affine live;
} itg_piece;

typedef ITG_ARRAY(int) itg_indices;

typedef struct {
    itg_store_root root;
    itg_engine *engine;
    ITG_ARRAY(itg_piece) pieces; /* in tree order */
    itg_map index_of;
    itg_map marks; /* by id: ITG_HIDDEN and ITG_LOCKED, as set on the node itself */

    int layout;          /* grows whenever the pieces are listed anew, and their indices change */
    itg_indices changed; /* since then; whoever follows the stage empties it */
    itg_indices strays;

    int revision;
    int patrol, measured; /* where the two rounds of itg_stage_watch have got to */
    bool stale;
    itg_ids scratch;
} itg_stage;

/* A stage must stay at its address. */
void itg_stage_init(itg_stage *stage, itg_engine *engine);
void itg_stage_free(itg_stage *stage);

/* Follows the Document, with which the World must be up to date. */
void itg_stage_refresh(itg_stage *stage);
/* Notes where live nodes have got to. Call it once a frame: in a large level it looks for new strays a part at a time.
 */
void itg_stage_watch(itg_stage *stage);

/* NULL for no such node. Good until the next refresh. */
itg_piece *itg_stage_piece(const itg_stage *stage, itg_id id);

bool itg_stage_marked(const itg_stage *stage, itg_id id, unsigned mark);
void itg_stage_mark(itg_stage *stage, itg_id id, unsigned mark, bool on);
void itg_stage_unmark_all(itg_stage *stage, unsigned mark);

static inline bool itg_piece_has_extent(const itg_piece *piece) {
    return piece->bounds.min.x <= piece->bounds.max.x;
}

static inline bool itg_piece_has_parallax(const itg_piece *piece) {
    return piece->parallax.x != 1 || piece->parallax.y != 1;
}

/* Its bounds, or else its origin, under a matrix. */
itg_aabb itg_piece_extent(const itg_piece *piece, const itg_affine *matrix);
/* What it covers in world space. A node that only gathers others is as large as they are. */
itg_aabb itg_piece_whole_extent(const itg_piece *piece);
/* The index of the vertex with an id, or -1. */
int itg_mesh_vertex(const itg_brush_mesh *mesh, uint32_t id);
