/* Settling props into bunches, and taking one out again without touching the rest. */
#include "sim/content/scenery/state.h"

/* A mesh this small is always merged. One up to the second size is too, unless so many share it that instances pay. */
enum { TINY_VERTICES = 100, SMALL_VERTICES = 3000, FEW_USERS = 3, MOST_MERGED_BYTES = 1 << 24 };

/* In metres. Pieces are bunched with those in the same cube, so that what is out of sight can be left out. */
#define MERGED_CELL 32.0f
#define INSTANCED_CELL 16.0f

static bool is_merged(const itg_stocked *stocked) {
    int vertices = stocked->mesh.vertex_count;
    return vertices <= TINY_VERTICES || (vertices <= SMALL_VERTICES && stocked->users <= FEW_USERS);
}

static itg_bunch *new_bunch(itg_scenery *scenery, uint64_t key, itg_shared_look *look) {
    itg_bunch *bunch = itg_new(itg_bunch);
    *bunch = (itg_bunch){key, scenery->bunches.count, look, {&look->look, .bounds = ITG_AABB_EMPTY}};
    look->users++;
    itg_push(&scenery->bunches, bunch);
    itg_map_put(&scenery->bunch_by_key, key)->pointer = bunch;
    return bunch;
}

static void free_bunch(itg_scenery *scenery, itg_bunch *bunch) {
    if (itg_map_pointer(&scenery->bunch_by_key, bunch->key) == bunch)
        itg_map_remove(&scenery->bunch_by_key, bunch->key);
    scenery->bunches.items[bunch->index] = itg_last(&scenery->bunches);
    scenery->bunches.items[bunch->index]->index = bunch->index;
    scenery->bunches.count--;

    itg_look_release(scenery, bunch->look);
    itg_slab_release(bunch->def.vertices);
    itg_slab_release(bunch->def.indices);
    itg_slab_release(bunch->def.instances);
    itg_array_free(&bunch->props);
    itg_free(bunch);
}

/* Cells are centred on the origin, where a small level lies, and so that floors at y = 0 do not straddle two. */
static uint64_t key_at(itg_aabb bounds, float side, uint64_t seed) {
    itg_vec3 centre = itg_scale(itg_add(bounds.min, bounds.max), 0.5f / side);
    float cell[] = {floorf(centre.x + 0.5f), floorf(centre.y + 0.5f), floorf(centre.z + 0.5f)};
    return itg_hash(cell, sizeof cell, seed) | 1;
}

/* One part of a prop, where it stands. */
typedef struct {
    itg_stocked *stocked;
    const itg_model_part *part;
    itg_solid_instance instance;
    itg_aabb bounds;
    bool mirrored;
} placed;

static void *append(const itg_scenery *scenery, itg_slab *slab, int size) {
    return itg_slab_edit(slab, slab->bytes.count, size, (uint64_t)scenery->frame);
}

static void merge(itg_scenery *scenery, itg_piece *piece, const placed *p) {
    uint64_t key = key_at(p->bounds, MERGED_CELL, piece->look->look.key);
    itg_bunch *bunch = itg_map_pointer(&scenery->bunch_by_key, key);
    if (!bunch || bunch->def.vertices->bytes.count > MOST_MERGED_BYTES) {
        bunch = new_bunch(scenery, key, piece->look);
        bunch->def.vertices = itg_stock_new_slab(&scenery->stock);
        bunch->def.indices = itg_stock_new_slab(&scenery->stock);
        bunch->def.instance = itg_solid_instance_at(&ITG_AFFINE_IDENTITY, itg_v3(1, 1, 1), 1);
    }

    const uint32_t *indices = p->stocked->mesh.indices + p->part->first_index;
    int count = p->part->index_count, low = (int)indices[0], high = low;
    for (int i = 0; i < count; i++) {
        low = itg_mini(low, (int)indices[i]);
        high = itg_maxi(high, (int)indices[i]);
    }

    itg_solid_def *def = &bunch->def;
    int first = def->vertices->bytes.count / (int)sizeof(itg_solid_vertex);
    itg_solid_vertices(&p->stocked->mesh, low, high - low + 1, &p->instance,
                       append(scenery, def->vertices, (high - low + 1) * (int)sizeof(itg_solid_vertex)));

    piece->bunch = bunch;
    piece->offset = def->indices->bytes.count;
    piece->size = count * (int)sizeof *indices;
    uint32_t *merged = append(scenery, def->indices, piece->size);
    for (int i = 0; i < count; i++)
        merged[i] = indices[p->mirrored ? count - 1 - i : i] - (uint32_t)low + (uint32_t)first;
    def->index_count += count;
}

static void add_instance(itg_scenery *scenery, itg_piece *piece, const placed *p) {
    itg_stock_fill_slabs(&scenery->stock, p->stocked);
    uint64_t kind = itg_hash_pair(p->stocked->key, (uint64_t)p->part->first_index << 1 | p->mirrored);
    uint64_t key = key_at(p->bounds, INSTANCED_CELL, itg_hash_pair(kind, piece->look->look.key));
    itg_bunch *bunch = itg_map_pointer(&scenery->bunch_by_key, key);
    if (!bunch) {
        bunch = new_bunch(scenery, key, piece->look);
        bunch->def =
            (itg_solid_def){&piece->look->look,      p->stocked->vertices,    p->stocked->indices,
                            p->part->first_index,    p->part->index_count,    itg_stock_new_slab(&scenery->stock),
                            .mirrored = p->mirrored, .bounds = ITG_AABB_EMPTY};
        bunch->def.vertices->holders++;
        bunch->def.indices->holders++;
    }

    piece->bunch = bunch;
    piece->offset = bunch->def.instances->bytes.count;
    piece->size = sizeof p->instance;
    memcpy(append(scenery, bunch->def.instances, piece->size), &p->instance, sizeof p->instance);
}

void itg_prop_settle(itg_scenery *scenery, int index, const itg_affine *matrix) {
    itg_prop *prop = &scenery->props.items[index];
    itg_aabb bounds = itg_aabb_transform(matrix, prop->stocked->mesh.bounds);
    for (int i = 0; i < prop->piece_count && itg_vec3_finite(itg_sub(bounds.max, bounds.min)); i++) {
        itg_piece *piece = &prop->pieces[i];
        placed p = {prop->stocked, &prop->stocked->mesh.parts[i],
                    itg_solid_instance_at(matrix, piece->color, piece->alpha), bounds, itg_affine_mirrors(matrix)};
        if (p.part->index_count == 0)
            continue;

        (is_merged(prop->stocked) ? merge : add_instance)(scenery, piece, &p);
        piece->bunch->def.bounds = itg_aabb_union(piece->bunch->def.bounds, bounds);
        piece->bunch->living++;
        itg_push(&piece->bunch->props, index);
    }
}

/* Triangles whose corners are all one vertex, and an instance whose matrix is zero, cover no pixel. */
static void leave_bunch(itg_scenery *scenery, itg_piece *piece) {
    itg_bunch *bunch = piece->bunch;
    piece->bunch = NULL;
    bunch->dead++;
    if (--bunch->living == 0) {
        free_bunch(scenery, bunch);
        return;
    }

    itg_slab *slab = bunch->def.instances ? bunch->def.instances : bunch->def.indices;
    memset(itg_slab_edit(slab, piece->offset, piece->size, (uint64_t)scenery->frame), 0, (size_t)piece->size);
}

void itg_prop_loosen(itg_scenery *scenery, int index) {
    itg_prop *prop = &scenery->props.items[index];
    if (prop->loose)
        return;

    for (int i = 0; i < prop->piece_count; i++)
        if (prop->pieces[i].bunch)
            leave_bunch(scenery, &prop->pieces[i]);
    prop->loose = true;
    itg_push(&scenery->loose, index);
}

void itg_bunches_compact(itg_scenery *scenery) {
    scenery->scratch.count = 0;
    itg_each (bunch, &scenery->bunches)
        if ((*bunch)->dead > (*bunch)->living)
            itg_each (index, &(*bunch)->props)
                itg_push(&scenery->scratch, *index);
    itg_each (index, &scenery->scratch)
        itg_prop_loosen(scenery, *index);
}
