/* The meshes that a World's models and brushes have, each kept once with what is worked out from it. It is only a
 * cache: nothing that it gives depends on what was asked before. */
#pragma once

#include "core/base/hash.h"
#include "core/draw/solids.h"
#include "core/geometry/mesh_tree.h"
#include "sim/content/scenery/shapes.h"

typedef struct {
    uint64_t key;
    itg_model_mesh mesh;
    const itg_model *model; /* that it is of; NULL for one that was made */
    itg_made_mesh made;
    int users; /* one with none may go at the next trim */

    /* Made when first wanted. */
    itg_slab *vertices, *indices;
    itg_mesh_tree *tree;
    ITG_ARRAY(itg_vec3) extremes; /* those of its vertices that reach farthest in some direction */
} itg_stocked;

typedef struct {
    itg_map meshes, index_by_name;
    int kept; /* by the last trim */
    itg_random serials;
} itg_stock;

/* That of the World's scenery, or NULL if it has none. */
itg_stock *itg_stock_of(const itg_world *world);
void itg_stock_free(itg_stock *stock);
/* Drops the meshes with no users, if there have come to be many. */
void itg_stock_trim(itg_stock *stock);

/* `version` is that of the model's file, if it has one. NULL, with an error, if that or its mesh cannot be read. */
itg_stocked *itg_stock_model(itg_stock *stock, const itg_world *world, const itg_node_model *model, itg_blob version,
                             itg_error *error);
/* NULL if it is empty. `mapping` is as in itg_make_prism. */
itg_stocked *itg_stock_brush(itg_stock *stock, const itg_world *world, const itg_brush *brush,
                             const itg_affine *mapping);

/* Its slabs are there afterwards, until it has no users. */
void itg_stock_fill_slabs(itg_stock *stock, itg_stocked *stocked);
/* Takes NULL too. */
void itg_stocked_release(itg_stocked *stocked);

static inline itg_slab *itg_stock_new_slab(itg_stock *stock) {
    return itg_slab_new(itg_random_bits(&stock->serials));
}
