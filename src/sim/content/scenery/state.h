/* The inside of the scenery, for the files of this folder.
 *
 * A model or a brush is a prop, with a piece for each of its materials. A prop that has just changed is loose: it is
 * given to the canvas in each frame. Once it has kept still, its pieces settle into bunches, which stay on the device.
 */
#pragma once

#include "core/scene/world.h"
#include "sim/content/scenery/scenery.h"
#include "sim/content/scenery/stock.h"

typedef struct {
    itg_solid_look look;
    int users;
} itg_shared_look;

/* Pieces of one look that lie near each other: either merged into one mesh, or instances of one part of a mesh. */
typedef struct {
    uint64_t key;
    int index; /* in the scenery's list */
    itg_shared_look *look;
    itg_solid_def def;
    ITG_ARRAY(int) props; /* that have, or once had, a piece in it */
    int living, dead;     /* pieces */
} itg_bunch;

typedef struct {
    itg_shared_look *look;
    itg_vec3 color; /* linear */
    float alpha;
    itg_bunch *bunch; /* or NULL */
    int offset, size; /* of its indices or its instance there, in bytes */
} itg_piece;

typedef struct {
    itg_stocked *stocked; /* NULL if it shows nothing */
    itg_piece *pieces;    /* one for each part of that */
    int piece_count;
    uint64_t recipe; /* a hash of all that the pieces were made from */
    itg_vec2 parallax;
    int64_t changed_frame, held_frame; /* it cannot settle in a frame in which it is held */
    bool stale, loose, hidden, left_out;
    bool governs; /* its node has had something that the nodes below inherit */
} itg_prop;

enum { ITG_MODEL_PROP, ITG_BRUSH_PROP, ITG_PROP_KINDS };

typedef struct {
    itg_blob version;
    char *path;
} itg_scenery_file;

typedef struct {
    itg_stock stock;
    const itg_world *world;
    itg_watch watch;
    bool current; /* the watch has told of every change */
    int64_t frame;
    float alpha;

    ITG_ARRAY(itg_prop) props; /* ITG_PROP_KINDS for each slot */
    ITG_ARRAY(int) loose;
    ITG_ARRAY(itg_bunch *) bunches;
    itg_map bunch_by_key, looks;
    ITG_ARRAY(itg_scenery_file) files;
    itg_map file_by_name;

    ITG_ARRAY(int) drawers, scratch;
    itg_made_mesh posed;
} itg_scenery;

static inline itg_node itg_prop_node(const itg_scenery *scenery, int prop) {
    return itg_node_in_slot(scenery->world, (uint32_t)(prop / ITG_PROP_KINDS));
}

/* props.c */
/* Brings a stale prop's mesh and pieces up to date. It must not be settled. */
void itg_prop_describe(itg_scenery *scenery, int index);
void itg_prop_empty(itg_scenery *scenery, itg_prop *prop);
void itg_look_release(itg_scenery *scenery, itg_shared_look *look);

/* bunches.c */
void itg_prop_settle(itg_scenery *scenery, int index, const itg_affine *matrix);
/* Takes its pieces out of their bunches, and lists it as loose. */
void itg_prop_loosen(itg_scenery *scenery, int index);
/* Loosens what is left in bunches that are mostly holes, to settle afresh. */
void itg_bunches_compact(itg_scenery *scenery);
